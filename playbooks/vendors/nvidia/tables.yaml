table: api-versions
vendor: nvidia
required: 'cuda>=(\d{1,2})\.(\d{1,2})'
inImage: ['(?i)cuda[-:_]?(\d{2})\.(\d)', '(?i)\bcu(\d{2})(\d)\b']
# 12040 is 12.4.
reported: 'found version (\d{1,2})(\d{2})0\b'
versionLabels:
  - [nvidia.com/cuda.runtime-version.full]
  - [nvidia.com/cuda.runtime.major, nvidia.com/cuda.runtime.minor]
driverLabels: [nvidia.com/cuda.driver-version.full, nvidia.com/cuda.driver.major]
driverBranch: '^(\d{3})(?:\.|$)'
byDriver: {450: "11.0", 455: "11.1", 460: "11.2", 465: "11.3", 470: "11.4", 495: "11.5", 510: "11.6",
  515: "11.7", 520: "11.8", 525: "12.0", 530: "12.1", 535: "12.2", 545: "12.3", 550: "12.4", 555: "12.5",
  560: "12.6", 565: "12.7", 570: "12.8", 575: "12.9", 580: "13.0"}
---
table: device-labels
vendor: nvidia
model: nvidia.com/gpu.product
family: nvidia.com/gpu.family
memory: nvidia.com/gpu.memory
---
table: sharing
vendor: nvidia
modelLabel: nvidia.com/gpu.product
shared: ['\.shared ', '-SHARED$']
replicaLabels: [cloud.google.com/gke-max-shared-clients-per-gpu]
strategyLabels: [nvidia.com/gpu.sharing-strategy, cloud.google.com/gke-gpu-sharing-strategy]
strategies: {mps: MPS shares}
sliced: [/mig-, -MIG-]
sliceLabels: [cloud.google.com/gke-gpu-partition-size]
slices: MIG slices
---
table: installed-files
vendor: nvidia
paths: [/dev/nvidiactl, '.*/libnvidia-ml\.so\.1', .*/nvidia-container-runtime]
---
table: node-pools
vendor: nvidia
accelerated: '(?i)nvidia|cuda|[ahv]100|[hb]200|l40|a10|(^|[^a-z0-9])(t4|l4)([^a-z0-9]|$)'
---
table: onboarding
vendor: nvidia
divided: '(?i)[/-]mig-'
exporter: {name: dcgm-exporter, manifest: examples/monitoring/daemonset.yaml}
dashboards: In Grafana, import the dashboards 12239 and 15117 (Dashboards, New, Import), with this Prometheus as their data source.
isolation:
  nvidia: A pod that asks for no GPU can use all of them, if its image sets NVIDIA_VISIBLE_DEVICES; the commands below stop that
---
table: card-sharing
vendor: nvidia
parts: '^nvidia\.com/priority$'
byResource:
  name: HAMi
  scheduler: 'hami|4pd-scheduler'
  plugin: '^device-plugin .*(/hami[:@]|k8s-vdevice|k8s-vgpu)'
  inventory: hami.io/node-nvidia-register
  allocation: hami.io/vgpu-devices-allocated
  memory: nvidia.com/gpumem
  memoryPercent: nvidia.com/gpumem-percentage
  cores: nvidia.com/gpucores
  useModels: nvidia.com/use-gputype
  avoidModels: nvidia.com/nouse-gputype
  useCards: nvidia.com/use-gpuuuid
  avoidCards: nvidia.com/nouse-gpuuuid
byAnnotation:
  name: KAI
  fraction: gpu-fraction
  memory: gpu-memory
  cards: gpu-fraction-num-devices
  memoryLabel: nvidia.com/gpu.memory
  groupLabel: runai-gpu-group
