id: withheld-devices
title: The device plugin marked a device unhealthy
for: node
steps:
  - follow: driver
  - ask: Is the plugin's log free of messages about withdrawn devices?
    layer: plugin
    if: node.plugin.scheduled
    byHand: kubectl logs -n {{ node.plugin.pod.namespace }} {{ node.plugin.pod.name }} | grep -i unhealthy
    signatures: device-withdrawn
    read: node.plugin.pod.trouble.stack.relevantLogs
---
id: device-error
title: A workload hits a driver or device error
for: pod
when:
  - pod.unsteady
  - pod.workload
  - size(pod.devices) > 0
  - pod.health.ailment in ['failing', 'restarting']
  - has(pod.node) && pod.node.accelerated && !pod.node.impaired
  - "!pod.trouble.outlived"
steps:
  - {if: pod.trouble.blamesDriver, follow: driver}
  - ask: Are its status and its log free of driver errors?
    layer: driver
    byHand: kubectl describe pod -n {{ pod.namespace }} {{ pod.name }}
    signatures: driver-error
    read: [pod.trouble.messages, pod.trouble.fatalLogs]
  - ask: Is its log free of device memory errors?
    layer: hardware
    # The error may have been contained, and the host would tell.
    if: "!pod.node.probed"
    byHand: kubectl logs -n {{ pod.namespace }} {{ pod.name }} --previous
    signatures: device-memory-error
    read: pod.trouble.fatalLogs
  - ask: If it runs on a vGPU, does the vGPU accept its CUDA calls?
    layer: driver
    if:
      - >-
        pod.node.model.matches('(?i)^GRID|-\\d+[ABCQ](-SHARED)?$') || pod.node.platform.instanceType.matches('(?i)_NV\\d+adm?s_A10')
        || pod.node.probed && pod.node.driver.nvidia && pod.node.host.output('nvidia-smi').text.contains('<license_status>Unlicensed')
    byHand: kubectl logs -n {{ pod.namespace }} {{ pod.name }} --previous
    signatures: vgpu-error
    read: pod.trouble.fatalLogs
  - ask: Could the plugin put its NPUs into one group?
    layer: plugin
    byHand: kubectl describe pod -n {{ pod.namespace }} {{ pod.name }}
    signatures: npu-allocation
    read: pod.trouble.messages
---
cause: device.fallen-off-bus
title: A device has fallen off the PCI bus
for: node
layer: hardware
summary: >-
  {{ node.probed || line != '' ? 'A ' + node.vendor.device + ' of ' + node.name + ' has fallen off the PCI bus' : node.name + ' advertises only ' + string(node.allocatableDevices) + ' of ' + count(node.expectedDevices, node.vendor.device) + '; the rest may have fallen off the PCI bus' }}
explanation: >-
  The usual reasons are power, heat, a riser or the card itself. Such a device cannot be reset; only
  a reboot may bring it back. If it recurs, have the hardware replaced.
affected: node.devices.rejectedPods
fixes:
  - id: cordon
    title: Keep new pods off the node
    if: "!node.cordoned"
    changes: {cordon: true}
  - id: reboot
    title: Drain the node and reboot it
    notes: If the device is still missing, turn the power off and on. In a cloud, replace the machine.
    changes:
      - run: kubectl drain {{ node.name }} --ignore-daemonsets --delete-emptydir-data
      - if: node.driver.nvidia
        runOnNode: ["# Save a report for the vendor's support first.", nvidia-bug-report.sh]
      - runOnNode: reboot
      - run: kubectl uncordon {{ node.name }}
---
cause: device.faulty
title: A device has a fault that needs a reset or a replacement
for: node
layer: hardware
summary:
  - "{{ node.devices.worst.device == '' ? 'A ' + node.vendor.device : node.vendor.device + ' ' + node.devices.worst.device }} of {{ node.name }} is faulty: {{ node.devices.worst.what }}"
  - "A {{ node.vendor.device }} of {{ node.name }} is faulty"
explanation: >-
  The device gives errors or wrong results until it is reset or replaced. Restarting the device plugin
  would only offer it to pods again.
affected: node.devices.rejectedPods
fixes:
  - id: cordon
    title: Keep new pods off the node
    if: "!node.cordoned"
    changes: {cordon: true}
  - id: recover
    title: Drain the node and have the device replaced
    if: node.devices.worst.action == 'replace'
    notes: In a cloud, report the machine and replace it.
    changes:
      - run: kubectl drain {{ node.name }} --ignore-daemonsets --delete-emptydir-data
      - if: node.driver.nvidia
        runOnNode: ["# Send this report to the vendor's support.", nvidia-bug-report.sh]
      - if: "!node.driver.nvidia"
        runOnNode: ["# Send the kernel's log to the vendor's support.", dmesg]
  - id: recover
    title: Drain the node and reset the GPU
    if: [node.driver.nvidia, node.devices.worst.action == 'reset']
    notes: Reboot if the reset is refused, as it is in most virtual machines and while an exporter has the GPU open. If the fault returns, have the GPU replaced.
    changes:
      - run: kubectl drain {{ node.name }} --ignore-daemonsets --delete-emptydir-data
      - runOnNode: "{{ node.driver.managed ? ['chroot', '/run/nvidia/driver'] : [] }} nvidia-smi --gpu-reset -i {{ node.devices.worst.device }}"
      - restart: node.plugin.pods
      - run: kubectl uncordon {{ node.name }}
  - id: recover
    title: Drain the node and reboot it
    notes: If the fault returns, have the device replaced.
    changes:
      - run: kubectl drain {{ node.name }} --ignore-daemonsets --delete-emptydir-data
      - runOnNode: reboot
      - run: kubectl uncordon {{ node.name }}
---
cause: device.marked-unhealthy
title: The device plugin marked a device unhealthy, but it needs no reset
for: node
layer: plugin
summary: >-
  {{ node.name }} has {{ node.expectedDevices - node.allocatableDevices }} of
  {{ count(node.expectedDevices, node.vendor.device) }} marked unhealthy by the device plugin
explanation: >-
  The plugin marks a device unhealthy after an error, even one that affected only one application,
  and never checks it again. It advertises the device again when it restarts.
saw:
  - text: "{{ node.allocatableDevices }} in Allocatable, {{ node.capacityDevices }} in Capacity"
  - {source: Xid table, text: "{{ node.devices.withdrawals.map(fault, fault.what + ' (action: ' + fault.action + ')') }}"}
fixes:
  - id: restart-plugin
    title: Restart the device plugin on this node
    notes: "{{ node.probed ? '' : 'Rule out a hardware fault first with --probe, because a restart also advertises a broken device.' }}"
    changes: {restart: node.plugin.pods}
  - id: restart-plugin
    title: Restart the device plugin's service
    if: node.platform.pluginOnHost
    changes: {runOnNode: "systemctl restart {{ node.platform.pluginUnit }}"}
