vendor: nvidia
name: NVIDIA
device: GPU
resource: nvidia.com/gpu
notCounted: 'gpumem|gpucores|priority|/(cx|bf)\d|_vf'
draDriver: gpu.nvidia.com
pciId: 10de
modules: [nvidia]
handler: nvidia
modelLabel: nvidia.com/gpu.product
countLabel: nvidia.com/gpu.count
driverLabel: nvidia.com/cuda.driver-version.full
guide: https://docs.nvidia.com/datacenter/tesla/driver-installation-guide/
ordinalVariables: [CUDA_VISIBLE_DEVICES]
hidingVariables:
  - {name: NVIDIA_VISIBLE_DEVICES, matches: 'none|void|'}
  - {name: NVIDIA_DRIVER_CAPABILITIES, matches: '[a-z0-9, ]+', unless: '.*\b(all|compute)\b.*'}
nodeLabels:
  - nvidia.com/gpu.present=true
  - nvidia.com/gpu.product
  - nvidia.com/gpu=true
  - feature.node.kubernetes.io/pci-10de.present=true
  - feature.node.kubernetes.io/pci-0302_10de.present=true
  - feature.node.kubernetes.io/pci-0300_10de.present=true
  - accelerator=nvidia
  - kubernetes.azure.com/accelerator=nvidia
  - cloud.google.com/gke-accelerator
  - karpenter.k8s.aws/instance-gpu-manufacturer=nvidia
  - eks.amazonaws.com/instance-gpu-manufacturer=nvidia
# AWS, Google, Azure and Oracle, without their machines that have AMD cards.
instanceTypes: '^(p\d[\w-]*|g[23]s?|g4dn|gr?[5-9]\w*)\.\w+$|^(a[234]x?|g[24])-(high|mega|ultra|edge|standard)|(?i:^Standard_(NC\d|ND\d+[a-z]*(_v\d|_(A|H|GB)\d+_v\d)?$|NV\d+(s_v[23]|ad?m?s_A10_v5)?$))|^[VB]M\.GPU\d?\.([^M]|$)'
optOutLabels:
  - nvidia.com/gpu.deploy.operands=false
  - nvidia.com/gpu.deploy.device-plugin=false
  - nvidia.com/gpu.workload.config in (vm-passthrough,vm-vgpu)
plugin:
  manifest: examples/nvidia/device-plugin.yaml
  nodeLabel: nvidia.com/gpu.present
test:
  image: nvcr.io/nvidia/cuda:12.4.1-base-ubuntu22.04
  command: nvidia-smi -L
  expect: '(?m)^GPU \d+: '
components:
  - {role: feature-discovery, container: gpu-feature-discovery}
  - {role: validator, container: 'nvidia-[\w-]+-validator|gpu-operator-validator'}
  - {role: other, container: 'mps-control-daemon|nvidia-node-status-exporter|nvidia-(vfio|vgpu|cc)-[\w-]*manager|nvidia-sandbox-device-plugin'}
  - {role: plugin, container: 'nvidia-(gpu-)?device-plugin|nvidia/k8s-device-plugin'}
  - {role: exporter, container: dcgm-exporter}
  - {role: host-engine, container: 'nvidia-dcgm-ctr|cloud-native/dcgm[:@]'}
  - {role: driver, container: 'nvidia-driver-ctr|nvidia/driver[:@]|nvidia-driver-installer'}
  - {role: toolkit, container: 'nvidia-container-toolkit-ctr|k8s/container-toolkit[:@]'}
  - {role: mig-manager, container: mig-manager}
  - {role: dra-driver, container: 'k8s-dra-driver-gpu|dra-driver-nvidia-gpu'}
  - {role: operator, container: '^gpu-operator |nvidia/gpu-operator[:@]'}
  - {role: node-discovery, container: node-feature-discovery}
