# What containerd, CRI-O and Docker put in a pod's status when they cannot give it a device.
signature: cdi-spec-names-missing-device
in: runtime-message
matches: 'failed to stat CDI host device|CDI device \(.*host type mismatch'
unless: '/dev/nvidia(ctl|-uvm|-modeset)'
means: A CDI specification lists a device file that the host no longer has. The numbers under /dev/dri can change after a reboot.
candidates: [toolkit.cdi-spec, device.fallen-off-bus]
---
signature: cdi-spec-unreadable
in: runtime-message
matches: 'failed to (load|parse|read) CDI Spec|invalid CDI Spec|conflicting device \S+ \(specs'
means: A CDI specification is damaged, is in a newer format than the runtime reads, or defines a device that another one also defines.
candidates: toolkit.cdi-spec
---
signature: runtime-finds-no-device-file
in: runtime-message
matches: >-
  (failed to generate (container \S+ )?spec|adding custom device|CreateContainerError).*/dev/(nvidia\d+|dri/|kfd|accel|neuron\d|rbln\d|vfio/\d).*(no such file or directory|not a device node)
means: The device plugin listed a device file that the host does not have. Its list is out of date, or the device is gone.
candidates: [plugin.stale-devices, device.fallen-off-bus]
