table: exporter
vendor: rebellions
container: rbln
anyObjects: 'rbln[-_]?(metrics|exporter|monitor)'
---
table: installed-files
vendor: rebellions
paths: /dev/rbln0
---
table: onboarding
vendor: rebellions
examples: rebellions
groupPlaybook: pod-npus
