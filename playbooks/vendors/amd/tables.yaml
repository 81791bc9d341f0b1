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
examples: amd
dashboards: In Grafana, import the dashboards from the folder grafana of github.com/ROCm/device-metrics-exporter.
---
# The first counts only a GPU's first partition. The prefix amd_ is that of AMD's sample configuration.
table: device-activity
vendor: amd
metrics:
  gpu_gfx_activity: 100
  gpu_gfx_busy_instantaneous: 100
  gpu_vcn_busy_instantaneous: 100
  amd_gpu_gfx_activity: 100
  amd_gpu_gfx_busy_instantaneous: 100
  amd_gpu_vcn_busy_instantaneous: 100
