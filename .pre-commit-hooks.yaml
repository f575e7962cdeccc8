- id: strlint
  name: strlint
  description: Checks that the text of StarCraft maps fits the STR table.
  language: rust
  entry: strlint --force-exclude
  args: ["--"]
  # By name alone: pre-commit takes .scm for Scheme source, so `types: [binary]` would skip it.
  # A text file counts only if a release names it.
  files: (?i)(\.(scx|scm|chk|tbl|txt|tsv|xlsx|po|pot)|(^|/)strlint\.toml)$
  # Without this, the warnings of a passing run are hidden.
  verbose: true
  require_serial: true
