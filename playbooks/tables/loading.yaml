# The last line of a program that is still loading. Its pod gets an hour to become Ready.
table: loading
progress:
  - '(?:^|[^\d.])\d{1,2}(?:\.\d+)?% ?(?:\||Completed?\b)'
  - '(?i)\b(?:(?:down)?loading|fetching|capturing|compiling|warming)\b.*(?:\d%|\b\d+ ?(?:/|of) ?\d+\b)'
