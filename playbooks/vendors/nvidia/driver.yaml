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
  - {matches: [Legacy drivers, in this system is not supported by, not supported by the NVIDIA]}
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
  sizes:
    - {devices: 2, matches: ['g3\.8xlarge', 'g5g\.(16xlarge|metal)', 'g2-standard-24',
        '(?i)Standard_(N[CD]12(s|s_v[23]|_Promo)?|NC48ads_A100_v4|NC80adis_H100_v5|NV12|NV24s_v3|NV72ads_A10_v5)']}
    - {devices: 4, matches: ['p3\.8xlarge', 'g3\.16xlarge', 'g4dn\.12xlarge', 'g(5|6e?)\.(12|24)xlarge', 'g2-standard-48',
        '(?i)Standard_(N[CD]24r?(s|s_v[23]|_Promo)?|NC64as_T4_v3|NC96ads_A100_v4|NV24|NV48s_v3)']}
    - {devices: 8, matches: ['p2\.8xlarge', 'p3\.16xlarge', 'p(3dn|4de?)\.24xlarge', '(p5e?n?|p6-b[23]00|g5|g6e?)\.48xlarge', 'g4dn\.metal',
        'g2-standard-96', '(?i)Standard_ND(40rs_v2|96asr_v4|96amsr_A100_v4|96isr_H[12]00_v5)']}
    - {matches: ['a[234]x?-[a-z]+gpu-(\d+)g.*', '[VB]M\.GPU[\w.-]*\.(\d{1,2})']}
---
table: tool-complaints
vendor: nvidia
missesDevice: [Unable to determine the device handle, No devices were found]
lostDevice: GPU is lost
versionsDiffer: '(?i)version mismatch'
