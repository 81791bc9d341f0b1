id: node-health
title: A node does not advertise its accelerators
for: node
menu: 2
when: node.impaired
affects: node.blockedPods
steps:
  - follow: operator-stages
  - {if: [node.ready, node.startup.underWay], follow: early-errors}
  - ask: Has it had time to start?
    layer: kubelet
    byHand: kubectl get node {{ node.name }}
    ok: "!node.startup.underWay"
    saw: {text: "it joined {{ node.age }} ago"}
    otherwise: node.starting
  - ask: Is it Ready?
    layer: kubelet
    byHand: kubectl describe node {{ node.name }}
    ok: node.ready
    saw: node.conditions
    otherwise: {follow: runtime, cause: node.not-ready, lastResort: true}
  - follow: driver
  - follow: rival-plugins
  # The DaemonSet and the host show this even where the pods are unread.
  - ask: Does the DaemonSet that installs the driver tolerate the node's taints?
    layer: scheduler
    if: [node.allocatableDevices == 0, node.probed, node.driver.managed, size(node.driver.placement.pods) == 0, "!node.driver.loaded"]
    byHand: kubectl get node {{ node.name }} -o 'jsonpath={.spec.taints}'
    ok: size(node.driver.placement.untoleratedTaints) == 0
    saw: {text: "{{ size(node.taints) == 0 ? 'no taints' : 'tainted ' }}{{ node.taints }}"}
    otherwise: {cause: plugin.taint-not-tolerated, with: node.driver.placement}
  - ask: Has the pod that installs the driver finished its work?
    layer: driver
    if: has(node.driver.installer)
    byHand: kubectl get pods -A -o wide --field-selector spec.nodeName={{ node.name }}
    ok: node.driver.installer.ready
    saw: node.driver.installer.trouble.state
    otherwise: {follow: component-fault, with: node.driver.installer}
  - ask: Does the DaemonSet that installs the driver have a pod here?
    layer: driver
    if: [node.allocatableDevices == 0, node.driver.managed]
    byHand: kubectl get pods -A -o wide --field-selector spec.nodeName={{ node.name }}
    ok: has(node.driver.installer)
    saw: {text: "{{ node.driver.placement.controller.name }} selects it"}
    otherwise: {follow: plugin-placement, with: node.driver.placement}
  - follow: component-fault
    with: node.stackPods.filter(pod, pod.role == 'toolkit' && pod.trouble.failing)
  - if: [node.allocatableDevices == 0, has(node.draDriver)]
    follow: dra-driver
  - if: node.allocatableDevices == 0
    follow: runtime
  - if: node.devices.withheld
    follow: withheld-devices
  - ask: Does a device plugin run here?
    layer: plugin
    if: node.allocatableDevices == 0
    byHand: kubectl get pods -A -o wide --field-selector spec.nodeName={{ node.name }}
    ok: node.plugin.scheduled
    saw:
      - text: "{{ count(node.allocatableDevices, node.vendor.device) }} in Allocatable; it counts as an accelerator node because of {{ node.markedBy }}"
    otherwise: {follow: plugin-placement, with: node.plugin}
  - follow: component-fault
    with: node.plugin.pods.filter(pod, pod.stalled || node.allocatableDevices == 0).map(pod, pod.trouble.stack.culprit)
  - {if: size(node.agentReports) > 0, follow: agent-reports}
  # A device that the plugin calls unhealthy stays in Capacity.
  - ask: Has the plugin found all of its devices?
    layer: kubelet
    byHand: kubectl describe node {{ node.name }}
    if: [node.allocatableDevices > 0, node.allocatableDevices == node.capacityDevices]
    ok: "!node.lacksDevices"
    saw:
      - text: "{{ node.capacityDevices }} in Capacity, expected {{ node.expectedDevices }}{{ node.sizedByCloud ? '; its machine type is ' + node.platform.instanceType : '' }}"
      - "node.lacksDevices && has(node.plugin.pod) ? node.plugin.pod.trouble.lastWords : []"
    otherwise: [device.fallen-off-bus, device.faulty, node.unexplained]
  - ask: Does it advertise all of its devices?
    layer: kubelet
    byHand: kubectl get node {{ node.name }} -o 'jsonpath={.status.capacity}{"\n"}{.status.allocatable}{"\n"}'
    if: node.allocatableDevices > 0
    ok: "!node.lacksDevices"
    saw: {text: "{{ node.allocatableDevices }} in Allocatable, {{ node.capacityDevices }} in Capacity"}
    otherwise: [device.marked-unhealthy, device.faulty, device.fallen-off-bus]
  # Reached only when the pods on the node could not be read.
  - ask: Does it advertise any device?
    layer: kubelet
    if: "!node.mayUseDra"
    byHand: kubectl describe node {{ node.name }}
    ok: "!node.lacksDevices"
    saw: {text: "{{ count(node.allocatableDevices, node.vendor.device) }} in Allocatable; it counts as an accelerator node because of {{ node.markedBy }}"}
    otherwise: [runtime.not-configured, driver.not-installed, plugin.started-too-early, plugin.not-installed]
---
id: early-errors
title: A node that is still being set up has an error that will not clear by itself
for: node
steps:
  - follow: driver
    if:
      - node.probed && node.accelerated
      - >-
        size(node.devices.lost) > 0 || size(node.devices.faults) > 0 || size(node.driver.rejections) > 0
        || node.driver.nvidia && size(node.driver.unsupported) > 0
  - follow: early-plugin-errors
    if: node.allocatableDevices == 0
    with: node.plugin.pods.filter(pod, !pod.terminating && !pod.trouble.inInit && pod.phase == 'Running')
  - follow: early-unknown-errors
    if: node.allocatableDevices == 0
    # A validator fails until the rest is there, and so does whatever needs a driver that is on its way.
    with: >-
      node.stackPods.filter(pod, !pod.terminating && !pod.trouble.inInit && has(pod.vendor)
      && (pod.role in ['driver', 'toolkit'] ? !pod.ready
      : pod.role in ['plugin', 'dra-driver'] && !node.stackPods.exists(other, other.role in ['driver', 'toolkit'] && !other.ready)))
---
id: early-unknown-errors
title: A stack component that has just started reports an unknown error
for: pod
steps:
  - ask: Does its log end without an error?
    layer: plugin
    if: size(pod.trouble.stack.closingErrors) > 0
    byHand: kubectl logs -n {{ pod.namespace }} {{ pod.name }} -c {{ pod.trouble.container }} --tail 5
    # An error about the driver is what a pod logs until the driver is there.
    ok: pod.role != 'driver' && pod.trouble.blamesDriver
    saw: pod.trouble.stack.closingErrors
    otherwise: component.unexplained
---
id: early-plugin-errors
title: A device plugin that has just started reports an error
for: pod
steps:
  - ask: Is the plugin's log free of known faults?
    layer: plugin
    byHand: kubectl logs -n {{ pod.namespace }} {{ pod.name }} -c {{ pod.trouble.container }}
    signatures: component-log
    read: pod.trouble.stack.relevantLogs.filter(log, !log.source.endsWith('previous log') || pod.trouble.failing)
---
id: unlabelled-twin
title: The plugin is missing its library on an unlabelled node that resembles the accelerator nodes
for: node
steps:
  # This asks for its host. Once a probe has found a device, the node has its own playbook.
  - {if: "!node.cpuOnly", follow: node-health}
  - ask: Has its host been probed?
    layer: hardware
    byHand: lspci -nn
    ok: node.probed
    saw:
      - text: it advertises no device, but has the same size and labels as a node that does
    otherwise: [node.suspect, runtime.not-configured, toolkit.not-installed, driver.not-installed]
---
cause: node.suspect
title: An unlabelled node may have accelerators that it does not advertise
for: node
layer: runtime
summary: "{{ node.name }} may have GPUs that it does not advertise: it resembles the GPU nodes, but its device plugin cannot load the driver's library"
explanation: >-
  No label says which nodes have accelerators. Pods are Pending because the other nodes are full,
  and this one has their size and labels. Either it has no device, or its driver, its toolkit or its
  runtime's configuration is missing. Only a probe of the host can tell.
affected: node.stackPods.filter(pod, pod.role == 'plugin')
saw:
  - "node.stackPods.filter(pod, pod.role == 'plugin')[0].runtime.complaint"
fixes:
  - id: look-at-host
    title: Check whether it has a device, and why the plugin cannot use it
    changes:
      - run: gpumedic diagnose --probe
---
id: probed-node
title: A node advertises its accelerators, and its host shows a fault
for: node
when: [node.probed, node.ready, "!node.impaired", node.expectedDevices > 0 || node.usesDra]
affects: node.devices.rejectedPods
steps:
  - follow: driver
---
cause: node.starting
title: The node or its accelerator stack is still starting
for: node
accounts: true
layer: kubelet
severity: advice
summary: "{{ node.name }} or its accelerator stack is still starting; nothing has failed"
explanation: >-
  A new node pulls the stack's images, may install a driver, and then waits for the device plugin
  to register. That takes up to ten minutes. Its devices appear in Allocatable when it is done.
fixes:
  - id: wait
    title: Wait for its pods, then look again
    changes:
      - run:
          - kubectl get pods -A -o wide --watch --field-selector spec.nodeName={{ node.name }}
          - gpumedic diagnose {{ node.ref }}
---
cause: node.not-ready
title: An accelerator node is not Ready
for: node
layer: kubelet
summary: "{{ node.name }} is not Ready, so nothing can be scheduled to its {{ node.vendor.device }}s"
explanation: >-
  The kubelet has stopped reporting, or reports that it cannot run pods. Capacity and Allocatable
  keep their last values, so the devices only seem to be there. No diagnostic pod can start on such
  a node; "gpumedic host-script" prints a script to run on it, for --host-evidence.
fixes:
  - id: inspect-kubelet
    title: See why the network plugin's pod does not run there
    if: node.conditions.exists(each, each.text.startsWith('False') && each.text.matches('(?i)network.?(plugin)?.?not.?ready'))
    changes:
      - run: kubectl describe pods -A --field-selector spec.nodeName={{ node.name }}
  - id: inspect-kubelet
    title: See why the kubelet stopped reporting, and restart it
    changes:
      - run: kubectl describe node {{ node.name }}
      - if: node.platform.kubeletUnit != ''
        runOnNode:
          - journalctl -u {{ node.platform.kubeletUnit }} -n 100 --no-pager
          - systemctl restart {{ node.platform.kubeletUnit }}
  - id: replace-node
    title: Have the cloud replace the machine
    if: node.platform.cloud != ''
    changes:
      - run:
          - kubectl drain {{ node.name }} --ignore-daemonsets --delete-emptydir-data
          - "# Then delete the machine in the cloud's console; its pool makes a new one."
---
cause: node.no-hardware
title: The node has no accelerator
for: node
layer: hardware
summary: >-
  {{ node.name }} has no {{ node.vendor.name }} {{ node.vendor.device }} on its PCI bus, but counts
  as an accelerator node because of {{ node.markedBy }}
explanation: >-
  No driver can help: the machine was made without the device, its passthrough is not set up, or the
  card is unseated or has no power. If the node was never meant to have one, its labels are wrong.
fixes:
  - id: attach-device
    title: Attach the device to the machine
    changes:
      - run: kubectl drain {{ node.name }} --ignore-daemonsets --delete-emptydir-data
      - runOnNode:
          - "# Attach the device in the hypervisor or reseat the card, boot, and check:"
          - "lspci -nn -d {{ node.vendor.pciId }}:"
      - run: kubectl uncordon {{ node.name }}
  - id: unlabel
    title: Remove its accelerator label
    if: node.vendor.plugin.nodeLabel in node.labels
    changes:
      - label: {"{{ node.vendor.plugin.nodeLabel }}": null}
