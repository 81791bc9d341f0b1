# A catch-all, so that a pod which no node could ever take keeps its own, more exact cause.
id: job-queued
title: My job is queued
for: queued
menu: 5
catchAll: true
# Only jobs that wait are subjects of this kind.
when: "true"
affects: queued.pods
steps:
  - ask: Does each of its pods fit on some node?
    layer: scheduler
    byHand: kubectl describe {{ queued.entry }}
    follow: pod-waiting
    with: queued.pods
  - ask: Do the pods that reserve its shared cards work?
    layer: pod
    byHand: kubectl get pods -n kai-resource-reservation -o wide
    if: size(queued.reservers) > 0
    follow: pod-unaccounted
    with: queued.reservers
  - follow: queue-never-admits
  - ask: Can the job at the head of its queue ever run?
    layer: scheduler
    if: [queued.modelled, size(queued.behind) > 0]
    byHand: kubectl get workloads.kueue.x-k8s.io -A --sort-by .metadata.creationTimestamp
    follow: queue-never-admits
    with: queued.behind
  - ask: Is it active?
    layer: scheduler
    byHand: kubectl describe {{ queued.entry }}
    ok: queued.verdict.outcome != 'deactivated'
    saw:
      - "queued.verdict.outcome == 'deactivated' ? queued.verdict.evidence : []"
    otherwise: workload.held
  - ask: Are the nodes that it needs healthy?
    layer: kubelet
    byHand: kubectl get nodes -o 'custom-columns=NAME:.metadata.name,ALLOCATABLE:.status.allocatable'
    follow: node-health
    with: queued.verdict.lackedNodes
  - ask: Are they uncordoned?
    layer: scheduler
    byHand: kubectl get nodes --field-selector spec.unschedulable=true
    follow: cordon
    with: queued.verdict.lackedNodes
  - ask: Is the queue's status free of a permanent rejection?
    layer: scheduler
    if: "!queued.modelled || queued.verdict.outcome == 'admissible'"
    byHand: kubectl describe {{ queued.entry }}
    signatures: queue-refusal
    read: queued.says
  - ask: Has its turn come?
    layer: scheduler
    byHand: kubectl describe {{ queued.entry }}
    ok: queued.modelled && queued.verdict.outcome == 'admissible' && queued.overdue && !queued.saidToWait
    saw: [queued.says, queued.verdict.evidence]
    otherwise: {cause: queue.waiting, lastResort: true}
  - ask: Is its scheduler's message free of rules that gpumedic does not model?
    layer: scheduler
    byHand: kubectl describe {{ queued.entry }}
    follow: queued-pod-refused
    with: queued.pods
  - ask: Has it started, given that nothing known blocks it?
    layer: scheduler
    byHand: kubectl describe {{ queued.entry }}
    ok: "false"
    otherwise: workload.unexplained
---
id: queued-pod-refused
title: A batch scheduler rejects a pod that fits
for: pod
steps:
  - ask: Is its message free of complaints about pod affinity, spread or a volume?
    layer: scheduler
    byHand: kubectl describe pod -n {{ pod.namespace }} {{ pod.name }}
    signatures: scheduler-rule
    read: pod.scheduling.schedulerSays
---
id: queue-never-admits
title: Waiting will not help a queued job
for: queued
steps:
  - ask: Is its scheduler or queue controller running?
    layer: scheduler
    byHand: kubectl get deployments -A
    ok: queued.verdict.outcome != 'scheduler-missing'
    saw:
      - "queued.verdict.outcome == 'scheduler-missing' ? queued.verdict.evidence : []"
      - queued.says
    otherwise: queue.scheduler-missing
  - ask: Does it have a queue that accepts it?
    layer: scheduler
    byHand: kubectl describe {{ queued.entry }}
    ok: queued.verdict.outcome != 'missing'
    saw:
      - "queued.verdict.outcome == 'missing' ? queued.verdict.evidence : []"
      - text: "{{ queued.verdict.outcome == 'missing' || queued.verdict.queue == queued.ref ? '' : 'it is in ' + queued.verdict.queue.kind + '/' + queued.verdict.queue.name }}"
    otherwise: queue.missing
  - ask: Is that queue active?
    layer: scheduler
    byHand: kubectl describe {{ queued.entry }}
    ok: queued.verdict.outcome != 'inactive'
    saw:
      - "queued.verdict.outcome == 'inactive' ? queued.verdict.evidence : []"
    otherwise: queue.inactive
  - ask: Does the queue have quota for each resource that it requests?
    layer: scheduler
    byHand: kubectl describe {{ queued.entry }}
    ok: queued.verdict.outcome != 'resource-not-covered'
    saw:
      - "queued.verdict.outcome == 'resource-not-covered' ? queued.verdict.evidence : []"
      - text: "{{ queued.wanted == '' ? '' : 'it requests ' + queued.wanted }}"
    otherwise: queue.resource-not-covered
  - ask: Does a flavor of the queue match both the job and a node?
    layer: scheduler
    byHand: kubectl get resourceflavors -o yaml
    ok: queued.verdict.outcome != 'flavor-mismatch'
    saw:
      - "queued.verdict.outcome == 'flavor-mismatch' ? queued.verdict.evidence : []"
    otherwise: queue.flavor-mismatch
  - ask: Could the queue admit it if every other job finished?
    layer: scheduler
    byHand: kubectl describe {{ queued.entry }}
    ok: queued.verdict.outcome != 'quota-exceeded'
    saw: "queued.verdict.outcome in ['quota-exceeded', 'waiting'] ? queued.verdict.evidence : []"
    otherwise: queue.quota-exceeded
  - ask: Would all of its pods fit at once on empty nodes?
    layer: scheduler
    byHand: kubectl get nodes -o 'custom-columns=NAME:.metadata.name,ALLOCATABLE:.status.allocatable'
    ok: queued.verdict.outcome != 'gang-does-not-fit'
    saw:
      - "queued.verdict.outcome == 'gang-does-not-fit' ? queued.verdict.evidence : []"
    otherwise: queue.gang-does-not-fit
  - ask: Is the capacity that it needs free of unused reservations?
    layer: scheduler
    byHand: kubectl get podgroups.scheduling.volcano.sh -A
    ok: queued.verdict.outcome != 'stale-reservation'
    saw:
      - "queued.verdict.outcome == 'stale-reservation' ? queued.verdict.evidence : []"
    otherwise: queue.stale-reservation
