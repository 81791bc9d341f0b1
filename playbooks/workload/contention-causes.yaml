cause: workload.devices-in-use
title: The devices are in use by other pods
for: pod
layer: scheduler
summary:
  - >-
    {{ pod.topOwner }} {{ pod.waiting ? 'waits for' : 'sets nodeName and was denied' }}
    {{ pod.scheduling.wanted }}; other pods are using
    {{ !pod.waiting ? 'those of ' + pod.nodeName : pod.scheduling.obstacle == 'claim-held' ? 'them' : string(pod.scheduling.contention.total - pod.scheduling.contention.free - pod.scheduling.contention.heldByPeers) + ' of the ' + string(pod.scheduling.contention.total) + ' that it could use' }}
  - >-
    {{ pod.topOwner }} waits for {{ pod.scheduling.wanted }}, which other pods seem to be using
explanation: >-
  A node's Allocatable does not drop with use: the free devices are Allocatable minus the requests
  of its pods. A pod keeps its devices until it finishes, even if they are idle. The Pending pod
  starts by itself when enough are released.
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
    title: See which pods use them, and stop or scale down what can wait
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
    {{ pod.topOwner }} needs {{ pod.scheduling.wanted }} on one node, and the free ones are spread over
    several
explanation: >-
  A pod's devices all come from one node. By default the scheduler spreads pods, which leaves a few
  devices free everywhere. Move a small pod away from the emptiest node, or request fewer. For a
  lasting fix, let the scheduler pack them with the MostAllocated scoring strategy.
saw: [pod.scheduling.reasons, pod.scheduling.contention.holders, pod.scheduling.schedulerSays, pod.scaleUp.says]
fixes:
  - id: make-room
    title: Move the small pods off {{ pod.scheduling.nearest.node.name }}
    notes: >-
      Cordon the node, delete a pod that its controller will recreate elsewhere, and uncordon it.
      gpumedic never stops a workload.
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
title: A Deployment's new pod waits for the devices of its old pods
for: pod
layer: scheduler
summary:
  - >-
    The rollout of {{ pod.topOwner }} is stuck: the new pod needs devices that the old pods keep until
    it runs
explanation: >-
  A rolling update starts a new pod before it stops an old one, and by default a Deployment of up to
  three replicas is not allowed to stop one first. With no spare device each waits for the other.
  Let it stop a pod first.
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
title: Devices are free, but their node is short of another resource
for: pod
layer: scheduler
summary:
  - >-
    {{ pod.scaleUp.objection.obstacle != 'none' ? 'A new node of pool ' + pod.scaleUp.pool + ' would have' : pod.scheduling.nearest.node.name + ' has' }}
    the devices for {{ pod.topOwner }}, but not enough
    {{ pod.scaleUp.objection.obstacle != 'none' ? 'CPU or memory' : pod.scheduling.contention.resource == 'pods' ? 'pod slots' : pod.scheduling.contention.resource }}
  - >-
    No node has enough CPU, memory or pod slots for {{ pod.topOwner }}
explanation: >-
  The scheduler counts requests, not use, and a device is of no use on a node without the CPU,
  memory or pod slot to go with it. Its message hides this among the nodes that have no accelerator.
  Request less, or move other pods away and taint the node.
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
    title: Lower its requests to fit the pool's machine size, minus system reservations
    if: pod.scaleUp.objection.obstacle != 'none'
    changes:
      - run: kubectl get pod -n {{ pod.namespace }} {{ pod.name }} -o jsonpath='{.spec.containers[*].resources}'
  - id: make-room
    if: pod.scaleUp.objection.obstacle == 'none'
    title: See which pods request the {{ pod.scheduling.contention.resource }} of {{ pod.scheduling.nearest.node.name }}
    changes:
      - run: kubectl describe node {{ pod.scheduling.nearest.node.name }}
