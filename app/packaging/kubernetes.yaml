# A dedicated host on Kubernetes. docs/dedicated-host.md explains it.
apiVersion: v1
kind: ConfigMap
metadata:
  name: bankshot
data:
  host.toml: |
    rooms = 2
    room-name = "Bankshot"
    port = 27560
    no-leader = true
    rotation = ["crossfire", "foundry", "pinwheel"]
    bots = 3
---
# It only gives each pod a name. Players find a host by its key, so there is nothing to balance.
apiVersion: v1
kind: Service
metadata:
  name: bankshot
  labels:
    app.kubernetes.io/name: bankshot
spec:
  clusterIP: None
  selector:
    app.kubernetes.io/name: bankshot
  ports:
    - name: metrics
      port: 9560
      targetPort: metrics
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: bankshot
spec:
  serviceName: bankshot
  # Each replica is a host of its own, with its own key, rooms and bans.
  replicas: 1
  selector:
    matchLabels:
      app.kubernetes.io/name: bankshot
  template:
    metadata:
      labels:
        app.kubernetes.io/name: bankshot
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "9560"
    spec:
      # The drain has this long. Make it more than your longest match.
      terminationGracePeriodSeconds: 900
      automountServiceAccountToken: false
      # The Service would otherwise add variables that start with BANKSHOT_.
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        fsGroup: 10001
        # Otherwise each start would let the group read the key.
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile:
          type: RuntimeDefault
      containers:
        - name: host
          # Put the name that it has in your registry here.
          image: bankshot-server
          imagePullPolicy: IfNotPresent
          ports:
            - name: game
              containerPort: 27560
              protocol: UDP
              # For direct paths, where players can reach the node:
              # hostPort: 27560
            - name: metrics
              containerPort: 9560
          startupProbe:
            httpGet:
              path: /healthz
              port: metrics
            periodSeconds: 2
            timeoutSeconds: 3
            failureThreshold: 30
          livenessProbe:
            httpGet:
              path: /healthz
              port: metrics
            timeoutSeconds: 3
            # A host that hangs cannot drain.
            terminationGracePeriodSeconds: 10
          readinessProbe:
            httpGet:
              path: /readyz
              port: metrics
            timeoutSeconds: 3
          lifecycle:
            preStop:
              exec:
                command: ["bankshot", "admin", "drain"]
          resources:
            # A limit on the processor would stall ticks.
            requests:
              cpu: 250m
              memory: 128Mi
            limits:
              memory: 1Gi
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
          volumeMounts:
            - name: home
              mountPath: /var/lib/bankshot
            # The whole folder, since a file that is mounted alone is never updated.
            - name: config
              mountPath: /etc/bankshot
              readOnly: true
      volumes:
        - name: config
          configMap:
            name: bankshot
  volumeClaimTemplates:
    - metadata:
        name: home
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests:
            storage: 1Gi
