table: fault-codes
vendor: amd
name: RAS block
# amdgpu has no numbers for its errors. It names the block, and also prints counts of zero.
inKernelLog:
  - 'amdgpu (?P<device>[\da-f:.]{12}):.*\b[1-9]\d* (?:new )?uncorrectable hardware errors detected in (?:total in )?(?P<code>\w+) block'
  - 'amdgpu (?P<device>[\da-f:.]{12}):.*uncorrectable (?P<name>hardware error) ?\((?P<code>ERREVENT_ATHUB_INTERRUPT)\)'
  - 'amdgpu (?P<device>[\da-f:.]{12}):.*(?P<name>RAS) (?P<code>records):\d+ exceed threshold'
  - 'amdgpu (?P<device>[\da-f:.]{12}):.*Saved (?P<name>bad) (?P<code>pages).* reaches threshold'
codes:
  - {code: records, action: replace, means: more of its memory is retired than the driver allows}
  - {code: pages, action: replace, means: more of its memory is retired than the driver allows}
  - {code: ERREVENT_ATHUB_INTERRUPT, action: reboot, means: an uncorrectable error that stopped the GPU}
  - {code: umc, action: reboot, means: an uncorrectable error in the memory}
  - {code: gfx, action: reboot, means: an uncorrectable error in the compute engine}
  - {code: sdma, action: reboot, means: an uncorrectable error in a copy engine}
  - {code: mmhub, action: reboot, means: an uncorrectable error in the memory hub}
  - {code: athub, action: reboot, means: an uncorrectable error in the address translation hub}
  - {code: pcie_bif, action: reboot, means: an uncorrectable error in the PCIe interface}
  - {code: hdp, action: reboot, means: an uncorrectable error in the host data path}
  - {code: xgmi_wafl, action: reboot, means: an uncorrectable error in the links between the GPUs}
  - {code: df, action: reboot, means: an uncorrectable error in the data fabric}
  - {code: smn, action: reboot, means: an uncorrectable error in the management network}
  - {code: sem, action: reboot, means: an uncorrectable error in the semaphore unit}
  - {code: mp0, action: reboot, means: an uncorrectable error in the security processor}
  - {code: mp1, action: reboot, means: an uncorrectable error in the power controller}
  - {code: fuse, action: reboot, means: an uncorrectable error in the fuses}
  - {code: mca, action: reboot, means: an uncorrectable error in a machine check bank}
  - {code: vcn, action: reboot, means: an uncorrectable error in the video engine}
  - {code: jpeg, action: reboot, means: an uncorrectable error in the JPEG engine}
  - {code: ih, action: reboot, means: an uncorrectable error in the interrupt handler}
  - {code: mpio, action: reboot, means: an uncorrectable error in the I/O controller}
