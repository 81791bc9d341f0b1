id: pod-waiting
title: A pod waits for a device
for: pod
menu: 1
when: [pod.waiting, pod.workload, "!pod.scheduling.queued", "!pod.scheduling.outdated"]
steps:
  - ask: Are the nodes that would fit it healthy?
    layer: kubelet
    byHand: kubectl get nodes -o 'custom-columns=NAME:.metadata.name,ALLOCATABLE:.status.allocatable'
    follow: node-health
    with: pod.scheduling.impairedNodes
  - ask: Are the nodes that would fit it uncordoned?
    layer: scheduler
    byHand: kubectl get nodes --field-selector spec.unschedulable=true
    follow: cordon
    with: pod.scheduling.cordonedNodes
  - ask: Do the nodes have the labels that its scheduler reads?
    layer: scheduler
    byHand: kubectl get nodes --show-labels
    if: size(pod.scheduling.unlabelledNodes) > 0
    follow: memory-label
    with: pod.scheduling.unlabelledNodes
  - ask: Can it be scheduled, now or when new capacity arrives?
    layer: scheduler
    byHand: kubectl describe pod -n {{ pod.namespace }} {{ pod.name }}
    if: [pod.scheduling.overdue, "!pod.scheduling.roomIsComing", "!pod.scaleUp.underWay"]
    follow: pod-unschedulable
---
id: pod-unschedulable
title: A pod cannot be scheduled on any node
for: pod
steps:
  - ask: Is it free of a deadlocked rollout?
    layer: scheduler
    byHand: kubectl get replicasets -n {{ pod.namespace }}
    ok: "!pod.scheduling.contention.deadlocked"
    saw: pod.scheduling.request
    otherwise: workload.rollout-deadlock
  - ask: Can an autoscaler add a node for it?
    layer: scheduler
    byHand: kubectl get events -n {{ pod.namespace }} --field-selector involvedObject.name={{ pod.name }}
    follow: scale-up
  - ask: Can the nodes provide the quota that its queue admitted it with?
    layer: scheduler
    byHand: kubectl get resourceflavors -o yaml
    follow: queue-never-admits
    with: pod.admittedInVain
  - ask: Is the scheduler's message free of rules that gpumedic does not model?
    layer: scheduler
    byHand: kubectl describe pod -n {{ pod.namespace }} {{ pod.name }}
    if: "!pod.scheduling.modelled || pod.scheduling.obstacle == 'none'"
    signatures: scheduler-rule
    read: pod.scheduling.schedulerSays
  - ask: Do the objects that its claims refer to exist?
    layer: scheduler
    byHand: kubectl get deviceclasses,resourceslices
    ok: pod.scheduling.lastingObstacle != 'claim'
    saw: pod.scheduling.request
    otherwise: workload.claim-unsatisfied
  - ask: Is it certain that the other matching nodes have no device?
    layer: hardware
    byHand: lspci -nn
    if: size(pod.scheduling.unmarkedNodes) > 0
    follow: unmarked-nodes
  - ask: Does any node have such a device?
    layer: scheduler
    byHand: kubectl get nodes -o 'custom-columns=NAME:.metadata.name,ALLOCATABLE:.status.allocatable'
    ok: pod.scheduling.lastingObstacle != 'no-devices'
    saw: pod.scheduling.request
    otherwise: {follow: no-devices}
  - ask: Do its selector and affinity match a node that has the device?
    layer: scheduler
    byHand: kubectl get nodes --show-labels
    ok: pod.scheduling.lastingObstacle != 'selector'
    saw: pod.scheduling.request
    otherwise: workload.selector-mismatch
  - ask: Do the nodes advertise the device under the name that it requests?
    layer: scheduler
    byHand: kubectl get nodes -o 'custom-columns=NAME:.metadata.name,ALLOCATABLE:.status.allocatable'
    ok: pod.scheduling.lastingObstacle != 'resource-name'
    saw: pod.scheduling.request
    otherwise: workload.resource-name-mismatch
  - ask: Does any one node have as many devices as it requests?
    layer: scheduler
    byHand: kubectl get nodes -o 'custom-columns=NAME:.metadata.name,ALLOCATABLE:.status.allocatable'
    ok: pod.scheduling.lastingObstacle != 'size'
    saw: pod.scheduling.request
    otherwise: workload.request-exceeds-node
  - follow: quarantine
    if: pod.scheduling.lastingObstacle == 'taint' && has(pod.scheduling.nearest)
    with: pod.scheduling.nearest.node
  - ask: Does it tolerate the taints of such a node?
    layer: scheduler
    byHand: kubectl get nodes -o 'custom-columns=NAME:.metadata.name,TAINTS:.spec.taints'
    ok: pod.scheduling.lastingObstacle != 'taint'
    saw: pod.scheduling.request
    otherwise: workload.taint-not-tolerated
  - ask: Is it certain that similar, unlabelled nodes have no device?
    layer: hardware
    byHand: kubectl get nodes --show-labels
    if:
      - pod.scheduling.obstacle == 'devices-held'
      - "!pod.scheduling.contention.fragmented && !('kubernetes.io/hostname' in pod.nodeSelector)"
    follow: unlabelled-twin
    with: >-
      pod.scheduling.nearest.node.unlabelledTwins.filter(node,
      node.stackPods.exists(each, each.role == 'plugin' && each.trouble.logs.exists(log,
      log.text.matches('(?i)(load|initialize) NVML|libnvidia-ml|Incompatible (platform|strategy)'))))
  - ask: Can its job get the rest of its devices by waiting?
    layer: scheduler
    byHand: gpumedic devices
    if: [pod.scheduling.obstacle == 'devices-held', has(pod.job)]
    ok: "!pod.job.placement.stuck"
    saw: pod.scheduling.request
    otherwise: job.partly-placed
  - ask: Are enough devices free across all nodes?
    layer: scheduler
    byHand: kubectl describe nodes | grep -A 12 'Allocated resources'
    ok: "!(pod.scheduling.obstacle in ['devices-held', 'claim-held']) || pod.scheduling.contention.fragmented"
    saw: pod.scheduling.request
    otherwise: workload.devices-in-use
  - ask: Are enough free on one node?
    layer: scheduler
    byHand: kubectl describe nodes | grep -A 12 'Allocated resources'
    ok: "!pod.scheduling.contention.fragmented"
    saw: pod.scheduling.request
    otherwise: workload.devices-fragmented
  - ask: Does that node have enough CPU, memory and pod slots for it?
    layer: scheduler
    byHand: kubectl describe nodes | grep -A 12 'Allocated resources'
    ok: "!pod.scheduling.obstacle.startsWith('other-resource')"
    saw: pod.scheduling.request
    otherwise: workload.other-resource-short
  - ask: Are its host ports free there?
    layer: scheduler
    byHand: kubectl describe pod -n {{ pod.namespace }} {{ pod.name }}
    if: pod.scheduling.obstacle == 'port'
    ok: "false"
    saw: pod.scheduling.request
    otherwise: workload.other-constraint
  - ask: If the nodes or their pods cannot be read, is the scheduler's message free of known obstacles?
    layer: scheduler
    byHand: kubectl describe pod -n {{ pod.namespace }} {{ pod.name }}
    if: "!pod.scheduling.modelled"
    signatures: scheduler-event
    read: pod.scheduling.schedulerSays
  - ask: If a node has room, does the scheduler accept it?
    layer: scheduler
    byHand: kubectl describe pod -n {{ pod.namespace }} {{ pod.name }}
    if: pod.scheduling.obstacle == 'none'
    ok: "!pod.scheduling.refusedByOtherRule"
    saw: pod.scheduling.reasons
    otherwise: workload.other-constraint
---
# On bare metal nothing in the API need show a GPU. Once probed, such a node has its own playbook.
id: unmarked-nodes
title: A node that matches a pod may have an unadvertised device
for: pod
steps:
  - ask: Does an operator see the nodes, and set them up?
    layer: driver
    byHand: kubectl get clusterpolicies
    follow: operator-setup
    with: cluster.operators.installed
  - ask: Is their PCI bus free of accelerators?
    layer: hardware
    byHand: lspci -nn
    ok: pod.scheduling.unmarkedNodes.all(node, node.cpuOnly)
    saw: {text: "{{ pod.scheduling.unmarkedNodes }} may have a device that nothing advertises"}
    otherwise: {cause: plugin.not-installed, with: pod.scheduling.unmarkedNodes}
  - ask: Does the installed device plugin select any of them?
    layer: plugin
    if:
      - pod.scheduling.lastingObstacle == 'no-devices' && has(pod.vendor)
      - >-
        pod.scheduling.unmarkedNodes.all(node, has(node.plugin.controller) && size(node.plugin.controller.pods) == 0
        && has(node.plugin.controller.vendor) && node.plugin.controller.vendor.id == pod.vendor.id)
    byHand: kubectl get daemonsets -A
    ok: pod.scheduling.unmarkedNodes.exists(node, node.plugin.selected)
    saw:
      - source: "{{ pod.scheduling.unmarkedNodes[0].plugin.controller }}"
        text: "it has no pod on any node, and requires {{ pod.scheduling.unmarkedNodes[0].plugin.unmet }}"
      - text: "{{ pod.scheduling.unmarkedNodes }} may have a device that nothing advertises; check with --probe"
    otherwise: {cause: [plugin.selector-mismatch, node.no-hardware], with: "pod.scheduling.unmarkedNodes.map(node, node.plugin)"}
  - ask: Does another node have the device?
    layer: scheduler
    byHand: kubectl get nodes --show-labels
    ok: pod.scheduling.lastingObstacle != 'no-devices'
    saw:
      - pod.scheduling.request
      - text: "{{ pod.scheduling.unmarkedNodes }} may have a device that nothing advertises; check with --probe"
    otherwise: [workload.no-accelerator-nodes, plugin.not-installed,
      plugin.started-too-early,
      node.discovery-missing, runtime.not-configured, driver.not-installed]
  - ask: Does its selector match a node that is known to have the device?
    layer: scheduler
    byHand: kubectl get nodes --show-labels
    ok: pod.scheduling.lastingObstacle != 'selector'
    saw:
      - pod.scheduling.request
      - text: "{{ pod.scheduling.unmarkedNodes }} may have a device that nothing advertises; check with --probe"
    otherwise: [workload.selector-mismatch, plugin.not-installed,
      plugin.started-too-early,
      node.discovery-missing, runtime.not-configured, driver.not-installed]
  - ask: Is a known node large enough for it?
    layer: scheduler
    byHand: kubectl get nodes --show-labels
    ok: pod.scheduling.lastingObstacle != 'size'
    saw:
      - pod.scheduling.request
      - text: "{{ pod.scheduling.unmarkedNodes }} may have a device that nothing advertises; check with --probe"
    otherwise: [workload.request-exceeds-node, plugin.not-installed,
      plugin.started-too-early,
      node.discovery-missing, runtime.not-configured, driver.not-installed]
---
id: no-devices
title: No node has the device that a pod requests
for: pod
steps:
  - ask: Does an operator see the nodes, and set them up?
    layer: driver
    byHand: kubectl get clusterpolicies
    follow: operator-setup
    with: cluster.operators.installed
  - ask: Do the nodes advertise their devices as extended resources?
    layer: plugin
    byHand: kubectl get resourceslices
    if: has(pod.scheduling.nearest) && has(pod.vendor) && has(pod.scheduling.nearest.node.vendor)
    ok: pod.scheduling.nearest.node.vendor.resource != pod.vendor.resource || !pod.scheduling.nearest.node.usesDra
    saw: pod.scheduling.request
    otherwise: workload.resource-name-mismatch
  - ask: Is the autoscaler free of empty pools whose template may be missing the device?
    layer: scheduler
    byHand: kubectl get configmap -n kube-system cluster-autoscaler-status -o yaml
    if: pod.scaleUp.poolsKnown
    ok: "!pod.scaleUp.perhapsWithoutDevice"
    saw: pod.scheduling.request
    otherwise: [cloud.template-lacks-device, workload.no-accelerator-nodes]
  - ask: Can an empty pool be ruled out?
    layer: scheduler
    byHand: kubectl get configmap -n kube-system cluster-autoscaler-status -o yaml
    ok: "!pod.scaleUp.perhapsWithoutDevice"
    saw: pod.scheduling.request
    otherwise: [workload.no-accelerator-nodes, cloud.template-lacks-device]
  - ask: Does a node have the device?
    layer: hardware
    byHand: kubectl get nodes -o 'custom-columns=NAME:.metadata.name,ALLOCATABLE:.status.allocatable'
    ok: pod.scheduling.lastingObstacle != 'no-devices'
    saw: pod.scheduling.request
    otherwise: workload.no-accelerator-nodes
