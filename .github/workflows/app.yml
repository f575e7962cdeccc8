# The app goes online only when somebody publishes the draft that release.yml makes. In the
# repository's settings, Pages must deploy from Actions, and the environment allow v* tags.
name: Publish the app

on:
  release:
    types: [released]

permissions:
  contents: read
  pages: write
  id-token: write

jobs:
  pages:
    runs-on: ubuntu-latest
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - run: gh release download "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --pattern strlint.html
        env:
          GH_TOKEN: ${{ github.token }}
      - run: install -D -m 644 strlint.html site/index.html
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site
      - id: deploy
        uses: actions/deploy-pages@v5
