# What containerd, CRI-O and Docker put in a pod's status when they cannot give it a device.
signature: runtime-has-cdi-off
in: runtime-message
matches: CDI support is explicitly disabled
means: The device plugin or DRA driver hands out CDI devices, and containerd has enable_cdi = false.
candidates: runtime.cdi-disabled
---
signature: docker-refuses-mount
in: runtime-message
needsContext: true
matches: 'invalid volume specification: '
means: Docker cannot mount a path that has a colon in it. A device plugin may have added the mount, as Intel's does for /dev/dri/by-path; containerd and CRI-O accept it.
candidates: workload.runtime-refuses
---
signature: runtime-refuses-pod-setting
in: runtime-message
matches: >-
  failed to parse CDI device annotations|is specified but is not in allowed_devices|untrusted workload with explicit runtime handler|runtime handler does not support recursive read-only|configured with a device container path that already exists on the host
means: An annotation, a mount or the privilege of the pod does not go with its devices or its runtime handler.
candidates: workload.runtime-refuses
---
signature: handler-has-no-shim
in: runtime-message
matches: 'failed to resolve runtime path: .*(binary not installed|invalid runtime name|invalid custom binary path)'
means: The runtime_type of the pod's handler names a shim that is not installed, or is not the name of a shim.
candidates: runtime.config-invalid
---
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
  (failed to generate (container \S+ )?spec|adding custom device|CreateContainerError).*/dev/(nvidia\d+|dri/|kfd|accel|neuron\d|rbln\d|vfio/\d).*(no such file or directory|not a device node)|/dev/(nvidia\d+|dri/|kfd|accel|neuron\d|rbln\d)\S* is not a valid device
means: The device plugin listed a device file that the host does not have. Its list is out of date, or the device is gone.
candidates: [plugin.stale-devices, device.fallen-off-bus]
---
cause: runtime.cdi-disabled
title: containerd has CDI turned off
for: node
layer: runtime
summary: "containerd on {{ node.name }} has CDI turned off, so it cannot give pods their devices"
explanation: >-
  DRA drivers and newer device plugins pass devices through CDI. containerd has it on by default from
  version 2.0, unless its configuration says enable_cdi = false.
fixes:
  - id: enable-cdi
    title: Turn CDI on, and restart containerd
    changes:
      - runOnNode:
          - "# Set enable_cdi = true in the file that this finds, or in the template that it is made from:"
          - grep -rn enable_cdi /etc/containerd /var/lib/rancher/*/agent/etc/containerd
          - systemctl restart {{ node.runtime.service }}
---
cause: runtime.handler-unknown
title: The node is missing the handler of the pod's RuntimeClass
for: pod
layer: runtime
summary: "{{ pod.topOwner }} uses the RuntimeClass {{ pod.runtime.className }}, and {{ pod.nodeName }} has no handler for it"
explanation: >-
  A RuntimeClass only names a handler, and each node's container runtime must define it. The scheduler
  does not check that, so the pod is placed and never gets a sandbox.
fixes:
  - id: compare-handlers
    title: Install that runtime on the node, or remove runtimeClassName from the pod
    changes:
      - run:
          - kubectl get runtimeclass {{ pod.runtime.className }}
          - kubectl get node {{ pod.nodeName }} -o 'jsonpath={.status.runtimeHandlers[*].name}'
---
cause: workload.runtime-refuses
title: The container runtime refuses one of the pod's settings
for: pod
layer: pod
summary: "The container runtime on {{ pod.nodeName }} refuses a setting of {{ pod.topOwner }}, so its container does not start"
explanation: >-
  The API server does not check annotations that name devices, or whether a handler supports a mount.
  Only the node's runtime does, and the quoted error names the setting.
fixes:
  - id: correct-setting
    title: Find the setting that the error names, and remove it
    changes:
      - run: kubectl get pod -n {{ pod.namespace }} {{ pod.name }} -o yaml
