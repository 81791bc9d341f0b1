id: withheld-devices
title: The device plugin withholds a device
for: node
steps:
  - follow: driver
  - ask: Does the plugin's log say why?
    layer: plugin
    if: node.plugin.scheduled
    byHand: kubectl logs -n {{ node.plugin.pod.namespace }} {{ node.plugin.pod.name }} | grep -i unhealthy
    signatures: device-withdrawn
    read: node.plugin.pod.trouble.stack.relevantLogs
---
id: device-error
title: A workload meets an error of the driver or the device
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
  - ask: Does its status or its log name the fault?
    layer: driver
    byHand: kubectl describe pod -n {{ pod.namespace }} {{ pod.name }}
    signatures: driver-error
    read: [pod.trouble.messages, pod.trouble.logs]
  - ask: Is its log free of a memory error of the device?
    layer: hardware
    # The error may have been contained, and the host would tell.
    if: "!pod.node.probed"
    byHand: kubectl logs -n {{ pod.namespace }} {{ pod.name }} --previous
    signatures: device-memory-error
    read: pod.trouble.logs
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
summary: "A {{ node.vendor.device }} of {{ node.name }} no longer answers on the PCI bus"
explanation: >-
  The usual reasons are power, heat, a riser or the card itself. No reset reaches such a device: it
  comes back, if at all, when the machine is restarted. If it recurs, have the hardware replaced.
affected: node.devices.rejectedPods
fixes:
  - id: cordon
    title: Keep new pods off the node
    if: "!node.cordoned"
    changes: {cordon: true}
  - id: reboot
    title: Drain the node and restart it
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
      - runOnNode: ["# Send this report to the vendor's support.", nvidia-bug-report.sh]
  - id: recover
    title: Drain the node and reset the GPU
    if: node.devices.worst.action == 'reset'
    notes: Where the reset is refused, as in most virtual machines or while an exporter holds the GPU, reboot. If the fault returns, have the GPU replaced.
    changes:
      - run: kubectl drain {{ node.name }} --ignore-daemonsets --delete-emptydir-data
      - runOnNode: "{{ node.driver.managed ? ['chroot', '/run/nvidia/driver'] : [] }} nvidia-smi --gpu-reset -i {{ node.devices.worst.device }}"
      - restart: node.plugin.pods
      - run: kubectl uncordon {{ node.name }}
  - id: recover
    title: Drain the node and restart it
    notes: If the fault returns, have the device replaced.
    changes:
      - run: kubectl drain {{ node.name }} --ignore-daemonsets --delete-emptydir-data
      - runOnNode: reboot
      - run: kubectl uncordon {{ node.name }}
---
cause: device.marked-unhealthy
title: The device plugin withholds a device that needs no reset
for: node
layer: plugin
summary: >-
  The device plugin on {{ node.name }} withholds {{ node.expectedDevices - node.allocatableDevices }}
  of {{ count(node.expectedDevices, node.vendor.device) }}
explanation: >-
  The plugin marks a device unhealthy at an error, even one that harmed only one application, and
  never looks at it again. It offers the device anew when it restarts.
saw:
  - text: "{{ node.allocatableDevices }} in Allocatable, {{ node.capacityDevices }} in Capacity"
  - {source: Xid table, text: "{{ node.devices.withdrawals.map(fault, fault.what + ' (action: ' + fault.action + ')') }}"}
fixes:
  - id: restart-plugin
    title: Restart the device plugin on this node
    notes: "{{ node.probed ? '' : 'Rule a hardware fault out first, with --probe: a restart also offers a broken device.' }}"
    changes: {restart: node.plugin.pods}
  - id: restart-plugin
    title: Restart the device plugin's service
    if: node.platform.pluginOnHost
    changes: {runOnNode: "systemctl restart {{ node.platform.pluginUnit }}"}
---
cause: device.mig-layout
title: The MIG layout does not fit the plugin's strategy
for: node
layer: plugin
summary: >-
  {{ node.mig.change == 'failed' ? 'The MIG manager could not apply the layout that ' + node.name + ' is labelled with' :
  'The MIG layout of ' + node.name + " does not fit its device plugin's strategy" }}
explanation: >-
  Under the strategy "single", every GPU must be in MIG mode with instances of one size. "mixed" takes
  any layout and advertises each size under its own name. A GPU in MIG mode with no instance offers
  nothing under either.
saw: node.mig.layout
fixes:
  - id: choose-layout
    title: Have the MIG manager apply a layout that these GPUs support
    if: has(node.mig.manager)
    notes: This ends whatever uses the node's GPUs. The ConfigMap default-mig-parted-config lists the layouts.
    changes:
      - run:
          - kubectl logs -n {{ node.mig.manager.namespace }} {{ node.mig.manager.name }} --tail 30
          - "# all-disabled turns MIG off; a uniform layout is named like all-1g.10gb."
          - kubectl label node {{ node.name }} nvidia.com/mig.config=all-disabled --overwrite
  - id: create-instances
    title: Create MIG instances, or turn MIG off
    if: ["!has(node.mig.manager)", "line.matches('not configured correctly|no MIG devices') || size(node.mig.emptyGpus) > 0"]
    changes:
      - runOnNode:
          - "# One instance over each whole GPU; nvidia-smi mig -lgip lists the smaller ones, and nvidia-smi -mig 0 turns MIG off."
          - nvidia-smi mig -cgi 0 -C
      - restart: node.plugin.pods
  - id: use-mixed
    title: Switch the plugin to the strategy "mixed"
    if: [has(node.plugin.controller), has(node.plugin.controller.management.policy)]
    notes: Pods must then ask for a size, such as nvidia.com/mig-1g.10gb, on every MIG node.
    changes:
      - target: node.plugin.controller.management.policy
        patch: {spec: {mig: {strategy: mixed}}}
  - id: use-mixed
    title: Switch the plugin to the strategy "mixed"
    if: [node.plugin.scheduled, has(node.plugin.controller)]
    notes:
      - Pods must then ask for a size, such as nvidia.com/mig-1g.10gb, on every MIG node.
      - With Helm, the value is migStrategy.
    changes:
      - target: node.plugin.controller
        podSpec:
          containers:
            - name: "{{ node.plugin.pod.trouble.container }}"
              env: [{name: MIG_STRATEGY, value: mixed}]
  - id: make-uniform
    title: Give every GPU the same instances
    if: "!has(node.mig.manager)"
    notes: This ends whatever runs on the present instances.
    changes:
      - runOnNode:
          - nvidia-smi mig -dci; nvidia-smi mig -dgi
          - "# Profile 0 is the whole GPU; nvidia-smi mig -lgip lists the others."
          - nvidia-smi mig -cgi 0 -C
      - restart: node.plugin.pods
