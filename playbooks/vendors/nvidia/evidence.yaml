kind: ClusterPolicy
group: nvidia.com
versions: [v1]
plural: clusterpolicies
clusterScoped: true
fixVerbs: [create, patch, delete]
---
kind: GPUCluster
group: nvidia.com
versions: [v1alpha1]
clusterScoped: true
---
kind: NVIDIADriver
group: nvidia.com
versions: [v1alpha1]
clusterScoped: true
---
hostFile:
  - /proc/driver/nvidia/version
  - /etc/nvidia-container-runtime/config.toml
  - /usr/local/nvidia/toolkit/.config/nvidia-container-runtime/config.toml
---
hostFile:
  - /dev/nvidia*
  - /run/nvidia/validations/*
  - /run/nvidia/driver/usr/bin/nvidia-smi
  - /*-bottlerocket-linux-gnu/sys-root/usr/lib/nvidia/*/libnvidia-ml.so*
listOnly: true
---
hostCommand: nvidia-smi
run: [nvidia-smi, -q, -x]
folders: [/usr/local/nvidia/bin, /home/kubernetes/bin/nvidia/bin]
driverRoot: /run/nvidia/driver
---
# The kernel cuts a process's name to 15 characters.
hostSoftware: nvidia
daemons: [nvidia-persiste*, nv-fabricmanage*, nv-hostengine, nvidia-gridd, nvidia-imex]
hostDaemons: [nvidia-device-p*, dcgm-exporter]
programs: [nvidia-*, nv-*]
programFolders: [/usr/local/nvidia/toolkit, /usr/local/nvidia/bin, /home/kubernetes/bin/nvidia/bin]
libraries: [libnvidia-ml.so*, nvidia/*/libnvidia-ml.so*]
libraryRoots: [/run/nvidia/driver, /home/kubernetes/bin/nvidia, /usr/local/nvidia]
modules: [nvidia, nvidia-current*]
kernelLog: [nvrm, rminitadapter, fallen off the bus, nvidia, nouveau, nvswitch, nvlink]
---
podCommand: nvidia-smi
run: nvidia-smi -L
check: true
