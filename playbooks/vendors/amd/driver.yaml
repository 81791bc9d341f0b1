table: driver
vendor: amd
# It lists partitions as GPUs, and many hosts lack it, so it is no inventory.
faultsFrom: amd-smi
kernelLog:
  loading: amdgpu kernel modesetting enabled
  beforeLoading: [hardware error, Fatal error during GPU init, GPU reset, device lost from bus]
  failedToStart: 'amdgpu.*Fatal error during GPU init'
counts:
  forMachines: '/gpu_[pv]f$'
  sizes:
    - {devices: 2, matches: 'g4ad\.8xlarge'}
    - {devices: 4, matches: 'g4ad\.16xlarge'}
    - {devices: 8, matches: ['(?i)Standard_ND96isr?_MI300X_v5', 'BM\.GPU\.MI\w+\.8']}
