<vector xmlns:android="http://schemas.android.com/apk/res/android"
    android:width="48dp" android:height="48dp" android:viewportWidth="64" android:viewportHeight="64">
  <path android:pathData="M0 0H64V64H0Z" android:fillColor="#080b1c"/>
  <path android:pathData="M13 12H51" android:strokeColor="#7f8cff" android:strokeWidth="4"/>
  <path android:pathData="M24 36L36 17L48 36" android:strokeColor="#ffd75e" android:strokeWidth="4"/>
  <path android:pathData="M11 44a8 8 0 1 0 16 0a8 8 0 1 0 -16 0" android:strokeColor="#35e8ff" android:strokeWidth="4"/>
  <path android:pathData="M45 44a6 6 0 1 0 12 0a6 6 0 1 0 -12 0" android:fillColor="#ff4fa3"/>
</vector>
