table: schedulers
kubeScheduler: [default-scheduler, gke.io/optimize-utilization-scheduler]
groupAnnotations: [scheduling.k8s.io/group-name, scheduling.volcano.sh/group-name, pod-group-name]
queued: '(?i)pod ?group is not ready|\bqueue\b|gang|is over quota|allowable limit'
---
table: queues
systems:
  Kueue: {image: '/kueue(-rhel\d+)?[:@]'}
  Volcano: {image: '/(vc|volcano)-scheduler[:@]'}
  KAI: {image: 'kai-scheduler/scheduler[:@]'}
queueLabel: kueue.x-k8s.io/queue-name
kaiQueueLabel: kai.scheduler/queue
queuedPodByPod: [deployment, replicaset, daemonset]
gates: '^kueue\.x-k8s\.io/admission$'
groupGates: 'volcano\.sh/'
waits:
  - insufficient unused quota
  - (?i)pending the preemption|preempted|backoff|to be in PodsReady
  - allows to fit only|doesn't allow to fit any
  - queue resource quota insufficient|overused
  - Insufficient |enough resources|allowable limit|is over quota|required for gang scheduling
notCovered: unavailable in ClusterQueue
flavorsJudged: couldn't assign flavors
overCapability: queue resource quota insufficient
notEnqueued: queue resource quota insufficient|resource in cluster is overused
quotaOnlyKeys: '^(requests\.|limits\.|count/)'
# KAI's priority classes below 100, whose jobs do not count against the quota of those that cannot be preempted.
preemptibleClasses: [train, build-preemptible]
fractionAnnotations: [gpu-fraction, gpu-memory]
