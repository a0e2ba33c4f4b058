# Publishes the web build to GitHub Pages, whose source must be set to GitHub Actions. The release
# workflow calls it, so that the site and the packages are of one version.
name: Pages

on:
  workflow_call:
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages

jobs:
  publish:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    permissions:
      contents: read
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable --no-self-update
      - run: cargo xtask web
      - uses: actions/upload-pages-artifact@v3
        with:
          path: target/web/site
      - id: deploy
        uses: actions/deploy-pages@v4
