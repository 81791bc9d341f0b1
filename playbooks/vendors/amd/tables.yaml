table: installed-files
vendor: amd
paths: /dev/kfd
---
table: exporter
vendor: amd
container: 'device-metrics-exporter|amdgpu-metrics-exporter'
port: 5000
anyObjects: 'amd(gpu)?[-_]?(metrics|exporter|monitor)'
---
table: device-labels
vendor: amd
model: amd.com/gpu.product-name
family: amd.com/gpu.family
---
table: onboarding
vendor: amd
divided: '/[cdqt]px_'
