# What holds for every vendor's driver. Each vendor's folder adds its own names.
table: driver
kernelLog:
  rejected:
    - 'Loading of (unsigned module|module with [\w ]+) is rejected'
    - Key was rejected by service
    - unsigned module loading is restricted
    - not signed with a trusted key
  otherKernel: '([\w-]+): (?:disagrees about version|version magic|Unknown symbol)'
  lost: [fallen off the bus, device lost from bus]
  failedToStart: 'GPU reset\S* failed'
counts:
  # Plugins for passthrough name their resources after the chip.
  forMachines: ['/[A-Z]{2}\d{3}', '_PT$']
passthroughDrivers: ['vfio.*', pci-stub]
# Jetson and WSL.
kernelsWithoutPci: [tegra, microsoft]
unreachableAtAdmission: [device link information, list of available devices]
