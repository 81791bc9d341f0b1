cause: workload.devices-in-use
title: Other pods hold the devices
for: pod
layer: scheduler
summary:
  - >-
    {{ pod.owner }} {{ pod.waiting ? 'waits for' : 'names its node itself, was refused' }} {{ pod.scheduling.wanted }}, and other pods hold
    {{ !pod.waiting ? 'those of ' + pod.nodeName : pod.scheduling.obstacle == 'claim-held' ? 'them' : string(pod.scheduling.contention.total - pod.scheduling.contention.free - pod.scheduling.contention.heldByPeers)
    + ' of the ' + string(pod.scheduling.contention.total) + ' that it could use' }}
  - >-
    {{ pod.owner }} waits for {{ pod.scheduling.wanted }}, which other pods seem to hold
explanation: >-
  A node's Allocatable never drops with use: what is free is that less the requests of its pods. A
  pod holds its devices until it ends, however idle they are. The waiting pod starts by itself
  when enough are released.
saw: [pod.scheduling.reasons, cluster.monitoring.idleHolders, pod.scheduling.contention.holders, pod.scheduling.schedulerSays, pod.scaleUp.says]
fixes:
  - id: unpin
    title: Let the scheduler choose its node
    decision: true
    notes: Its author pinned it to {{ pod.nodeName }} with nodeName.
    if: pod.scheduling.rejection.obstacle != 'none'
    changes:
      - podSpec: {nodeName: null}
  - id: free-devices
    title: See who holds them, and end or scale down what can wait
    notes: gpumedic never stops a workload.
    changes:
      - run: gpumedic devices
  - id: adjust-pod
    title: "{{ pod.scheduling.wayIn.title }}"
    if: ["has(pod.scheduling.wayIn)", "pod.scheduling.wayIn.title != ''"]
    decision: pod.scheduling.wayIn.overrules != ''
    notes: ["{{ pod.scheduling.wayIn.overrules }}", "{{ pod.scheduling.wayIn.remaining }}"]
    changes:
      - {podSpec: "{{ pod.scheduling.wayIn.patch }}", tolerate: pod.scheduling.wayIn.taints}
      - {if: pod.scheduling.wayIn.uncordon, target: pod.scheduling.wayIn.node, cordon: false}
---
cause: workload.devices-fragmented
title: Enough devices are free, but not on one node
for: pod
layer: scheduler
summary:
  - >-
    {{ pod.owner }} needs {{ pod.scheduling.wanted }} on one node, and the free ones are spread over
    several
explanation: >-
  A pod's devices all come from one node. By default the scheduler spreads pods, which leaves a
  few devices free everywhere. Move a small pod away from the emptiest node, or ask for fewer. For
  good, let the scheduler pack them with the MostAllocated scoring strategy.
saw: [pod.scheduling.reasons, pod.scheduling.contention.holders, pod.scheduling.schedulerSays, pod.scaleUp.says]
fixes:
  - id: make-room
    title: Move the small pods off {{ pod.scheduling.nearest.node.name }}
    notes: >-
      Cordon the node, delete a holder that its controller will start again elsewhere, and uncordon
      it. gpumedic never stops a workload.
    changes:
      - run:
          - gpumedic devices
          - kubectl get pods -A --field-selector spec.nodeName={{ pod.scheduling.nearest.node.name }}
  - id: adjust-pod
    title: "{{ pod.scheduling.wayIn.title }}"
    if: ["has(pod.scheduling.wayIn)", "pod.scheduling.wayIn.title != ''"]
    decision: pod.scheduling.wayIn.overrules != ''
    notes: ["{{ pod.scheduling.wayIn.overrules }}", "{{ pod.scheduling.wayIn.remaining }}"]
    changes:
      - {podSpec: "{{ pod.scheduling.wayIn.patch }}", tolerate: pod.scheduling.wayIn.taints}
      - {if: pod.scheduling.wayIn.uncordon, target: pod.scheduling.wayIn.node, cordon: false}
---
cause: workload.rollout-deadlock
title: A Deployment's old pods hold the devices that its new pod waits for
for: pod
layer: scheduler
summary:
  - >-
    The rollout of {{ pod.owner }} is stuck: its old pods hold the devices until this new one
    runs
explanation: >-
  A rolling update starts a new pod before it stops an old one, and by default a Deployment of up
  to three replicas may stop none first. With no spare device each waits for the other. Let it
  stop a pod first.
saw: [pod.scheduling.reasons, pod.scheduling.contention.holders, pod.scheduling.schedulerSays, pod.scaleUp.says]
fixes:
  - id: stop-first
    title: Let the InferenceService stop one old pod before it starts a new one
    if: "'serving.kserve.io/inferenceservice' in pod.labels && 'component' in pod.labels && !('serving.knative.dev/service' in pod.labels)"
    notes: One replica is down at a time during each rollout. KServe would undo a patch of its Deployment.
    changes:
      - run: >-
          kubectl patch inferenceservice -n {{ pod.namespace }} {{ pod.labels['serving.kserve.io/inferenceservice'] }} --type merge -p
          {{ '{"spec":{"' + pod.labels['component'] + '":{"deploymentStrategy":{"type":"RollingUpdate","rollingUpdate":{"maxSurge":0,"maxUnavailable":1}' + '}' + '}' + '}' + '}' }}
  - id: stop-first
    title: Let the rollout stop one old pod before it starts a new one
    notes: One replica is down at a time during each rollout.
    changes:
      - target: pod.owner
        patch:
          spec: {strategy: {type: RollingUpdate, rollingUpdate: {maxSurge: 0, maxUnavailable: 1}}}
---
cause: workload.other-resource-short
title: Devices are free, and their node is short of something else
for: pod
layer: scheduler
summary:
  - >-
    {{ pod.scaleUp.objection.obstacle != 'none' ? 'A new node of pool ' + pod.scaleUp.pool + ' would have' : pod.scheduling.nearest.node.name + ' has' }}
    the devices for {{ pod.owner }}, but not the
    {{ pod.scaleUp.objection.obstacle != 'none' ? 'CPU or memory' : pod.scheduling.contention.resource == 'pods' ? 'pod slot' : pod.scheduling.contention.resource }}
  - >-
    {{ pod.owner }} finds no node with enough CPU, memory or pod slots
explanation: >-
  The scheduler counts requests, not use, and a device is of no use on a node that lacks the CPU,
  memory or pod slot to go with it. Its tally hides this among the nodes that have no accelerator.
  Ask for less, or move other pods away and taint the node.
saw: [pod.scheduling.reasons, pod.scheduling.contention.holders, pod.scheduling.schedulerSays, pod.scaleUp.says]
fixes:
  - id: adjust-pod
    title: "{{ pod.scheduling.wayIn.title }}"
    if: ["has(pod.scheduling.wayIn)", "pod.scheduling.wayIn.title != ''"]
    decision: pod.scheduling.wayIn.overrules != ''
    notes: ["{{ pod.scheduling.wayIn.overrules }}", "{{ pod.scheduling.wayIn.remaining }}"]
    changes:
      - {podSpec: "{{ pod.scheduling.wayIn.patch }}", tolerate: pod.scheduling.wayIn.taints}
      - {if: pod.scheduling.wayIn.uncordon, target: pod.scheduling.wayIn.node, cordon: false}
  - id: ask-for-less
    title: Lower its requests below the pool's machine size, less what the system reserves
    if: pod.scaleUp.objection.obstacle != 'none'
    changes:
      - run: kubectl get pod -n {{ pod.namespace }} {{ pod.name }} -o jsonpath='{.spec.containers[*].resources}'
  - id: make-room
    if: pod.scaleUp.objection.obstacle == 'none'
    title: See what takes the {{ pod.scheduling.contention.resource }} of {{ pod.scheduling.nearest.node.name }}
    changes:
      - run: kubectl describe node {{ pod.scheduling.nearest.node.name }}
