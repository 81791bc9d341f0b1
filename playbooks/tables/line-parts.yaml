# How "gpumedic playbooks new" turns one line into the pattern for its kind. These are RE2 patterns.
table: line-parts

# What a logger puts first: a date and a time.
prefix: '^.{0,40}?\d\d:\d\d:\d\d[^\s"]*'

# Numbers that name the error, and so stay.
kept: '(?i)\b(?:error|err|errno|code|status|xid|signal|returned|http)[ :=(]{1,3}-?\d{1,4}\b'

# What differs between two incidents of one kind: a date in words, a path or URL, and any word with
# a digit (a count, an address, a UUID, a version).
variable:
  - '\b(?:(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun),? +)?(?:\d\d? )?(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec) +\d+'
  - '(?:\w+:)?[\w.@~+%-]*/[\w./@~+%?&=-]*[\w/]'
  - '(?:\w+[.-])*\w*\d\w*(?:[.:-]\w+)*(?: ?[KMGT]i?B\b)?'
