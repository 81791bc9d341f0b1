id: operator-setup
title: An operator runs and installs nothing
for: operator
when: "!operator.configured || size(operator.blindSpots) > 0"
steps:
  - follow: operator-policy
  - ask: Can it tell which nodes have an accelerator?
    layer: kubelet
    byHand: kubectl get nodes --show-labels | grep -c feature.node.kubernetes.io
    ok: size(operator.blindSpots) == 0
    saw: {text: "{{ count(size(operator.blindSpots), 'node') }} may have an accelerator that it cannot see"}
    otherwise: {follow: node-discovery, with: operator.blindSpots}
---
id: operator-policy
title: An operator has no policy
for: operator
steps:
  - ask: Does its policy exist?
    byHand: kubectl get {{ operator.policyResource }}
    ok: operator.configured
    saw:
      - text: "the {{ operator.title }} is installed, and {{ operator.configured ? 'a' : 'no' }} {{ operator.policyKind }} exists"
    otherwise: operator.policy-missing
---
id: node-discovery
title: A node is missing the Node Feature Discovery labels
for: node
steps:
  - ask: Can the discovery worker's image be pulled?
    layer: kubelet
    if: has(node.operands.discovery.worker)
    byHand: kubectl describe pod -n {{ node.operands.discovery.worker.namespace }} {{ node.operands.discovery.worker.name }}
    ok: "!node.operands.discovery.worker.trouble.pullFails"
    saw: node.operands.discovery.worker.trouble.messages
    otherwise: {cause: component.image-pull, with: node.operands.discovery.worker}
  - ask: Does the API server admit the discovery worker?
    layer: kubelet
    if: ["!has(node.operands.discovery.worker)", has(node.operands.discovery.daemonSet)]
    byHand: kubectl describe daemonset -n {{ node.operands.discovery.daemonSet.namespace }} {{ node.operands.discovery.daemonSet.name }}
    ok: size(node.operands.discovery.daemonSet.admission.refusals) == 0
    saw: node.operands.discovery.daemonSet.admission.refusals
    otherwise: {cause: component.admission-denied, with: node.operands.discovery.daemonSet}
  - ask: Has the discovery worker had time to label the node?
    layer: kubelet
    if:
      - node.operands.discovery.expected
      - "!has(node.operands.discovery.worker) || !node.operands.discovery.worker.operand.failed"
    byHand: kubectl get node {{ node.name }}
    ok: "!node.operands.young && !cluster.operators.installed.exists(operator, operator.young)"
    saw: {text: "joined {{ node.age }} ago; a discovery worker is meant to run on it"}
    otherwise: operator.installing
  - ask: Has Node Feature Discovery labelled the node?
    layer: kubelet
    byHand: kubectl get node {{ node.name }} --show-labels
    ok: node.operands.discovery.labelled && !node.operands.discovery.overlooksDevice
    saw:
      - text: >-
          {{ node.operands.discovery.labelled ? 'has' : 'has no' }} feature.node.kubernetes.io
          labels{{ node.operands.discovery.overlooksDevice ? ', and none for its accelerator' : '' }}
    otherwise: node.discovery-missing
---
id: operator-stages
title: An operator's installation on a node is stuck
for: node
steps:
  - follow: operator-policy
    if: [node.accelerated, "size(node.operands.pods) == 0", "!node.plugin.scheduled", has(node.operands.operator)]
    with: node.operands.operator
  - follow: node-discovery
    if:
      - node.ready
      - "!node.operands.discovery.labelled || node.operands.discovery.overlooksDevice"
      - "!node.operands.managed && !node.plugin.scheduled"
      - has(node.operands.operator) || node.operands.discovery.starvesPlugin
  - follow: operator-arrival
    if: [node.ready, node.accelerated, "!node.operands.managed && !node.plugin.scheduled", has(node.operands.operator)]
  - if: [node.ready, node.lacksDevices, "node.mig.change != ''"]
    follow: mig-change
  - follow: toolkit-rewrite
    if: [node.operands.managed, has(node.toolkit.pod), node.toolkit.pod.phase == 'Running', "!node.operands.usesNri"]
  - follow: operator-release
    if: [node.ready, has(node.operands.holder), "node.operands.holder.role in ['toolkit', 'validator']", node.operands.holder.operand.failed]
  - follow: operator-errors
    if: [node.ready, has(node.operands.stage)]
  - ask: Is the driver upgrade making progress?
    layer: driver
    if: node.operands.upgrade.underway
    byHand: kubectl get node {{ node.name }} -L {{ node.operands.upgrade.label }}
    ok: "!node.operands.upgrade.stuck"
    saw: {text: "{{ node.operands.upgrade.label }}={{ node.operands.upgrade.state }}"}
    otherwise: operator.upgrade-stuck
  - follow: early-errors
    if: [node.ready, node.operands.managed, node.operands.installing, "!node.operands.upgrade.underway"]
  - ask: Has the operator had time to finish?
    layer: driver
    if: [node.operands.managed, node.ready || node.operands.upgrade.underway]
    byHand: kubectl get pods -A -o wide --field-selector spec.nodeName={{ node.name }}
    ok: "!node.operands.installing && !(node.operands.upgrade.underway && !node.operands.upgrade.stuck)"
    saw: node.operands.stages.filter(stage, stage.progress != 'waiting').map(stage, stage.line)
    otherwise: operator.installing
  - follow: operator-first-stage
    if: [node.ready, "node.operands.stuckAt in ['driver', 'toolkit', 'runtime', 'validation']"]
---
id: operator-arrival
title: An operator has not yet begun on a node
for: node
steps:
  - follow: image-pull
    with: node.operands.operator.failingPods
  - ask: Does the operator itself run?
    layer: pod
    byHand: kubectl get deployment -n {{ node.operands.operator.controller.namespace }} {{ node.operands.operator.controller.name }}
    ok: size(node.operands.operator.failingPods) == 0
    saw: node.operands.operator.failingPods.map(pod, pod.trouble.state)
    otherwise: {cause: component.unexplained, with: node.operands.operator.failingPods}
  - ask: Has it had time to reach the node?
    layer: driver
    byHand: kubectl get {{ node.operands.operator.policyResource }}
    ok: "!node.operands.operator.young"
    saw: node.operands.policies.map(policy, policy.state)
    otherwise: operator.installing
---
id: operator-errors
title: The first unfinished stage of an installation shows a known error
for: node
steps:
  - ask: Do the operator's pods tolerate the node's taints?
    layer: scheduler
    if: [has(node.operands.stage.absent), "!node.plugin.scheduled"]
    byHand: kubectl describe node {{ node.name }} | grep -A3 Taints
    ok: size(node.plugin.untoleratedTaints) == 0
    saw: node.operands.stage.line
    otherwise: {cause: plugin.taint-not-tolerated, with: node.plugin}
  - ask: Does the API server admit the stage's pods?
    layer: scheduler
    if: has(node.operands.stage.absent)
    byHand: kubectl describe daemonset -n {{ node.operands.stage.absent.namespace }} {{ node.operands.stage.absent.name }}
    ok: size(node.operands.refusals) == 0
    saw: [node.operands.refusals, node.operands.stage.line]
    otherwise: {cause: component.admission-denied, with: node.operands.stage.absent}
  - ask: Does the node's OS label match the build that it runs?
    layer: driver
    if: ["node.operands.stuckAt == 'driver'", "node.operands.discovery.osBuild != ''"]
    byHand: kubectl get node {{ node.name }} -o wide -L feature.node.kubernetes.io/system-os_release.OSTREE_VERSION
    ok: "!node.operands.discovery.osLabelStale"
    saw:
      - text: "runs {{ node.osImage }}; its OSTREE_VERSION label is {{ node.operands.discovery.labelledOsBuild }}"
      - node.operands.stage.line
    otherwise: operator.stale-os-label
  - ask: Does the driver's image exist?
    layer: driver
    if:
      - node.operands.heldByDriver
      - node.operands.holder.trouble.pullFails
      - "!node.operands.holder.trouble.inInit && !node.operands.holder.trouble.container.contains('toolkit')"
    byHand: kubectl describe pod -n {{ node.operands.holder.namespace }} {{ node.operands.holder.name }}
    signatures: driver-image
    read: [node.operands.holder.trouble.messages, node.operands.holder.trouble.warnings]
    saw: node.operands.stage.line
  - ask: Did the operator find a driver image for the node?
    layer: driver
    if: ["node.vendor.id == 'rebellions'", "node.operands.stuckAt == 'driver'", "!node.operands.heldByDriver"]
    byHand: kubectl describe rblndrivers.rebellions.ai
    signatures: driver-pool
    read: node.operands.driverComplaints
    saw: node.operands.stage.line
  - ask: Can the operator's images be pulled?
    layer: driver
    byHand: kubectl get pods -A -o wide --field-selector spec.nodeName={{ node.name }}
    ok: "!has(node.operands.unpullable)"
    saw:
      - "has(node.operands.unpullable) ? node.operands.unpullable.trouble.messages : [node.operands.stage.line]"
    if: has(node.operands.holder)
    otherwise: {cause: component.image-pull, with: node.operands.unpullable}
  - follow: own-failure
    if: [has(node.operands.holder), node.operands.holder.operand.failed, "!node.operands.installing"]
    with: node.operands.holder
  - ask: Does the host accept the module that the driver container built?
    layer: driver
    if: [node.operands.heldByDriver, "!node.operands.installing"]
    byHand: kubectl logs -n {{ node.operands.holder.namespace }} {{ node.operands.holder.name }} --all-containers
    signatures: driver-installer
    read: node.operands.holder.operand.logs
    saw: node.operands.stage.line
  - ask: Is the driver container's log free of known errors?
    layer: driver
    # A build that goes well prints errors too, and retries.
    if: [node.operands.heldByDriver, "!node.operands.installing"]
    byHand: kubectl logs -n {{ node.operands.holder.namespace }} {{ node.operands.holder.name }} --all-containers
    signatures: driver-container
    read: node.operands.holder.operand.logs
    saw: node.operands.stage.line
  - ask: Is the toolkit container's log free of known errors?
    layer: toolkit
    if: ["node.operands.stuckAt == 'toolkit'", "node.operands.stage.progress == 'failed'", has(node.operands.holder)]
    byHand: kubectl logs -n {{ node.operands.holder.namespace }} {{ node.operands.holder.name }}
    signatures: toolkit-container
    read: node.operands.holder.trouble.logs
    saw: node.operands.stage.line
  - ask: Is the toolkit pointed at this distribution's containerd?
    layer: toolkit
    if: ["node.vendor.id == 'nvidia'", "node.operands.stuckAt in ['toolkit', 'runtime']"]
    byHand: kubectl get clusterpolicies.nvidia.com -o jsonpath='{.items[*].spec.toolkit.env}'
    ok: "!node.operands.toolkitPaths.misdirected"
    saw: node.operands.stage.line
    otherwise: operator.toolkit-paths
  # The validator only says that the fabric is not ready; the host and the driver's pod say why.
  - follow: driver
    if: ["node.operands.stuckAt == 'validation'", node.probed, node.driver.nvidia, node.driver.lacksFabric]
  - ask: Is the validator's log free of known errors?
    layer: driver
    if: [has(node.operands.holder), "node.operands.holder.role == 'validator'", node.operands.holder.operand.failed]
    byHand: kubectl logs -n {{ node.operands.holder.namespace }} {{ node.operands.holder.name }} -c {{ node.operands.holder.trouble.container }}
    signatures: driver-error
    read: [node.operands.holder.trouble.messages, node.operands.holder.trouble.logs]
    saw: node.operands.stage.line
  - follow: driver
    # Where the operator brings no driver, waiting brings none either.
    if:
      - node.probed
      - "node.operands.stuckAt == 'driver' && has(node.operands.holder)"
      - "!node.operands.pods.exists(pod, pod.role == 'driver') && !node.operands.young"
---
id: operator-first-stage
title: The first unfinished stage of an installation is overdue
for: node
steps:
  - follow: driver
    if: "node.operands.stuckAt != 'toolkit' && has(node.operands.holder)"
  - follow: runtime
    if: "node.operands.stuckAt in ['runtime', 'validation'] && has(node.operands.holder)"
  - follow: pod-runtime
    if: "node.operands.stuckAt in ['runtime', 'validation'] && has(node.operands.holder)"
    with: node.operands.holder
  - follow: sandbox-refused
    if: ["node.operands.stuckAt in ['driver', 'toolkit'] && has(node.operands.holder)", node.operands.holder.runtime.lacksSandbox]
    with: node.operands.holder
  - ask: Does the validator find all that it needs?
    layer: runtime
    if: [has(node.operands.holder), "node.operands.holder.role == 'validator'", node.operands.holder.operand.failed]
    byHand: kubectl logs -n {{ node.operands.holder.namespace }} {{ node.operands.holder.name }} -c {{ node.operands.holder.trouble.container }}
    signatures: validator-log
    read: node.operands.holder.trouble.stack.relevantLogs
    saw: node.operands.stage.line
  - ask: Does the module load?
    layer: driver
    if: node.operands.heldByDriver
    byHand: kubectl logs -n {{ node.operands.holder.namespace }} {{ node.operands.holder.name }} --all-containers
    signatures: driver-installer-vague
    read: node.operands.holder.operand.logs
    saw: node.operands.stage.line
  - ask: Is the stage's log free of node faults?
    layer: pod
    if: [has(node.operands.holder), node.operands.holder.operand.failed]
    byHand: kubectl logs -n {{ node.operands.holder.namespace }} {{ node.operands.holder.name }} -c {{ node.operands.holder.trouble.container }}
    signatures: node-limits
    read: node.operands.holder.trouble.logs
    saw: node.operands.stage.line
  - ask: Does a log say why the driver container exits?
    layer: driver
    # A container that has never run has built nothing.
    if: [node.operands.heldByDriver, node.operands.holder.operand.failed, "!node.operands.holder.trouble.inInit", "!(node.operands.holder.trouble.exitCode in [-1, 128])"]
    byHand: kubectl logs -n {{ node.operands.holder.namespace }} {{ node.operands.holder.name }} --previous
    ok: "!node.operands.holder.trouble.silent"
    saw: node.operands.stage.line
    otherwise: [operator.driver-build-failed, driver.other-driver-bound, driver.module-rejected]
  - ask: Does a log say why the toolkit container exits?
    layer: toolkit
    if: ["node.operands.stuckAt == 'toolkit'", has(node.operands.holder), node.operands.holder.operand.failed, node.operands.holder.trouble.exitCode != -1]
    byHand: kubectl logs -n {{ node.operands.holder.namespace }} {{ node.operands.holder.name }} --previous
    ok: "!node.operands.holder.trouble.silent"
    saw: node.operands.stage.line
    otherwise: {cause: [component.unexplained, operator.toolkit-too-old, operator.toolkit-paths], with: node.operands.holder}
  - ask: If the operator does not install the driver, does the host have one?
    layer: driver
    if:
      - "node.operands.stuckAt == 'driver' && has(node.operands.holder)"
      - "!node.operands.pods.exists(pod, pod.role == 'driver')"
    byHand: kubectl logs -n {{ node.operands.holder.namespace }} {{ node.operands.holder.name }} -c driver-validation
    signatures: driver-awaited
    read: node.operands.stage.line
    saw: {text: the operator runs no driver container on it}
  - ask: Does the stage finish?
    layer: pod
    if: has(node.operands.holder)
    byHand: kubectl describe pod -n {{ node.operands.holder.namespace }} {{ node.operands.holder.name }}
    ok: node.operands.holder.ready
    saw: node.operands.stage.line
    otherwise: {cause: component.unexplained, with: node.operands.holder, lastResort: true}
---
id: driver-upgrade
title: An operator's driver upgrade blocks a node
for: node
when: node.operands.upgrade.underway
steps:
  - follow: operator-stages
---
id: operand
title: An operator's pod waits for an earlier stage
for: pod
steps:
  - follow: operator-stages
    if:
      - pod.operand.managed
      - "pod.operand.initStep != '' || pod.role in ['driver', 'toolkit', 'validator'] || !pod.operand.failed"
