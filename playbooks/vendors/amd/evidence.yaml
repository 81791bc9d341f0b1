kind: DeviceConfig
group: amd.com
versions: [v1alpha1]
fixVerbs: [patch]
---
hostFile: /dev/kfd
listOnly: true
---
hostCommand: amd-smi
run: [amd-smi, metric, --ecc, --json]
folders: [/opt/rocm/bin]
---
hostSoftware: amd
modules: amdgpu
kernelLog: [amdgpu, kfd]
