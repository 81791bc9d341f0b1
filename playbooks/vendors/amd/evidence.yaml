hostFile: /dev/kfd
listOnly: true
---
hostSoftware: amd
modules: amdgpu
kernelLog: [amdgpu, kfd]
