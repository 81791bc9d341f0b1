vendor: amd
name: AMD
device: GPU
resource: amd.com/gpu
ordinalVariables: [ROCR_VISIBLE_DEVICES, HIP_VISIBLE_DEVICES, CUDA_VISIBLE_DEVICES]
notCounted: xilinx
draDriver: gpu.amd.com
pciId: "1002"
# Instinct cards. A plain display controller may be a processor's own graphics.
pciDevices: ' (0380|12)'
modules: [amdgpu]
modelLabel: amd.com/gpu.product-name
driverLabel: amd.com/gpu.driver-version
guide: https://github.com/ROCm/k8s-device-plugin
nodeLabels:
  - amd.com/gpu.present=true
  - amd.com/gpu.device-id
  - feature.node.kubernetes.io/amd-gpu=true
  - feature.node.kubernetes.io/amd-vgpu=true
  - kubernetes.azure.com/accelerator=amd
instanceTypes: '^g4ad\.|(?i:_MI\d{3})|\.GPU\.MI\d'
plugin:
  manifest: examples/amd/device-plugin.yaml
  nodeLabel: amd.com/gpu.present
test:
  image: docker.io/library/busybox:1.37
  command: test -c /dev/kfd && ls /dev/dri
  expect: renderD\d+
components:
  - {role: feature-discovery, container: 'amdgpu-labeller|k8s-device-plugin:labeller'}
  - {role: plugin, container: 'amdgpu-dp|rocm/k8s-device-plugin'}
---
vendor: intel-gpu
name: Intel
device: GPU
resource: gpu.intel.com/i915
notCounted: 'monitoring|millicores|memory|tiles'
draDriver: gpu.intel.com
pciId: "8086"
# The data centre cards: Flex and Max.
pciDevices: '^(56c[0-2]|0b[d6].) 03'
modules: [i915, xe]
guide: https://github.com/intel/intel-device-plugins-for-kubernetes
nodeLabels: intel.feature.node.kubernetes.io/gpu=true
test:
  image: docker.io/library/busybox:1.37
  command: ls /dev/dri
  expect: renderD\d+
components: {role: plugin, container: intel-gpu-plugin}
---
vendor: intel-npu
name: Intel
device: NPU
resource: npu.intel.com/accel
guide: https://github.com/intel/intel-device-plugins-for-kubernetes
test:
  image: docker.io/library/busybox:1.37
  command: ls /dev/accel
  expect: accel\d+
components: {role: plugin, container: intel-npu-plugin}
---
vendor: habana
name: Intel Gaudi
device: accelerator
resource: habana.ai/gaudi
pciId: 1da3
modules: [habanalabs]
instanceTypes: '^dl1\.'
guide: https://github.com/HabanaAI/habanalabs-k8s-device-plugin
test:
  image: docker.io/library/busybox:1.37
  command: ls /dev/accel
  expect: accel\d+
components: {role: plugin, container: 'habanalabs-device-plugin|habana.*/docker-k8s-device-plugin'}
---
vendor: aws-neuron
name: AWS Neuron
device: accelerator
resource: aws.amazon.com/neuron
notCounted: 'neuroncore|neurondevice'
pciId: 1d0f
pciDevices: '^7(06[4-7]|[1-3]64) '
modules: [neuron, neuron-driver]
instanceTypes: '^(inf|trn)\d\w*\.'
guide: https://github.com/aws-neuron/neuron-helm-charts
test:
  image: docker.io/library/busybox:1.37
  command: ls /dev
  expect: neuron\d+
components: {role: plugin, container: neuron-device-plugin}
---
vendor: google-tpu
name: Google
device: TPU
resource: google.com/tpu
nodeLabels: cloud.google.com/gke-tpu-accelerator
components: {role: plugin, container: tpu-device-plugin}
