table: driver
vendor: nvidia
versionFile: /proc/driver/nvidia/version
version: '\b\d{3}\.\d+(?:\.\d+)?\b'
library: libnvidia-ml
apiLabel: nvidia.com/cuda.runtime-version.full
inventory: nvidia-smi
deviceFiles: '/dev/nvidia\d+'
kernelLog:
  loading: 'NVRM: loading NVIDIA'
  beforeLoading: ['NVRM: Xid', RmInitAdapter, Unregistered]
  lost: 'NVRM: Xid \([^)]*\): 79\b'
  failedToStart: RmInitAdapter failed
unsupported:
  - {matches: 'NVIDIA (\d{3})\.xx Legacy'}
  - {matches: requires use of the NVIDIA open, needs: open}
  - {matches: [not supported by open, does not include the required GPU, only ready for use on Data Center GPUs], needs: proprietary}
  - {matches: [Legacy drivers, installed in this system is not supported by the, not supported by the NVIDIA]}
newDevices:
  # Blackwell.
  - from: "2900"
    versionFileHas: Open
    says: requires use of the NVIDIA open kernel module; the proprietary one is loaded
fabric: {pci: '^10de 0680', daemon: nv-fabricmanager}
counts:
  slicedModels: MIG
  sliced: {nvidia.com/mig.strategy: mixed}
  belowLabel: {nvidia.com/mig.strategy: mixed}
  whole: {nvidia.com/gpu.replicas: "1"}
  forMachines: '/(GRID|NVIDIA)_'
---
table: tool-complaints
vendor: nvidia
missesDevice: [Unable to determine the device handle, No devices were found]
lostDevice: GPU is lost
versionsDiffer: '(?i)version mismatch'
