table: toolkit
vendor: nvidia
# Its settings, when a package or the operator installs it, and their sections and keys.
packagedConfig: /etc/nvidia-container-runtime/config.toml
operatedConfig: /usr/local/nvidia/toolkit/.config/nvidia-container-runtime/config.toml
cliSection: nvidia-container-cli
runtimeSection: nvidia-container-runtime
acceptsEnvironment: accept-nvidia-visible-devices-envvar-when-unprivileged
acceptsMounts: accept-nvidia-visible-devices-as-volume-mounts
# Set to false, this label keeps the operator's toolkit off a node.
deployLabel: nvidia.com/gpu.deploy.container-toolkit
# The variable by which a container asks for devices, and the images that set it themselves.
variable: NVIDIA_VISIBLE_DEVICES
imagesWithVariable: [cuda, 'nvcr\.io/', '[-:]gpu', vllm, pytorch]
# A component with this variable reaches the driver over the network.
remoteVariable: DCGM_REMOTE_HOSTENGINE_INFO
# How a container, or the kubelet, says that the driver or the handler is missing.
complaints:
  - '(?i)(initialize|init|load) NVML|no NVIDIA driver|libcuda\.so'
  - '(?i)Incompatible (strategy|platform)'
  - '(?i)no runtime for|runtime handler|nvidia-container-runtime'
# The command that lists a container's devices, and its line for each.
podCommand: nvidia-smi
listedDevice: '(?m)^GPU '
---
table: platforms
vendor: nvidia
hostPlugin:
  osImages: ['Bottlerocket.*nvidia', 'nvidia.*Bottlerocket', 'Bottlerocket.*EKS Auto']
  labels: kubernetes.azure.com/dcgm-exporter
  conditions: UnhealthyNvidiaDevicePlugin
  units:
    - {name: nvidia-k8s-device-plugin, matches: Bottlerocket}
    - {name: nvidia-device-plugin, matches: ''}
---
table: node-comparison
vendor: nvidia
# Only a working driver can supply most of them.
ignoredLabels: '^nvidia\.com/'
comparedLabels: '^nvidia\.com/(gpu\.(present|deploy|workload)|mig\.config|device-plugin)'
