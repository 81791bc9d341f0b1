cause: queue.waiting
title: A job waits its turn in its queue
for: queued
layer: scheduler
severity: advice
accounts: true
groupBy: "{{ queued.modelled ? queued.verdict.queue : queued.ref }}"
summary:
  - "{{ queued.ref }} has been queued for {{ queued.age }}: {{ queued.verdict.outcome == 'admissible' && queued.saidToWait ? 'its queue reports that there is no room yet' : queued.verdict.reason }}"
  - "{{ queued.ref }} is queued, and gpumedic could not tell whether it will ever start"
explanation: >-
  A batch queue holds a job back until it has quota and room for it. The job starts by itself once
  enough of the jobs listed in the evidence have finished.
saw: [queued.says, queued.verdict.evidence]
fixes:
  - id: inspect-queue
    title: See what the queue says
    changes:
      - run: kubectl describe {{ queued.entry }}
---
cause: queue.quota-exceeded
title: A job's request exceeds its queue's maximum quota
for: queued
layer: scheduler
summary:
  - "{{ queued.ref }} will never start: {{ queued.verdict.reason }}"
  - "{{ queued.ref }} requests more than its queue's maximum quota"
explanation: >-
  The job would not be admitted even if every other job finished. The most that a Kueue queue can
  give is its nominalQuota plus what it can borrow from its cohort. Volcano's limit is the queue's
  capability, and KAI's is its limit, or its quota for a job that may not be preempted.
saw: [queued.says, queued.verdict.evidence]
fixes:
  - id: ask-for-less
    title: Submit it again with fewer or smaller pods, or to a larger queue
    changes:
      - run: kubectl get {{ queued.target }} -o yaml
  - id: raise-quota
    title: "{{ queued.verdict.edit.title }}"
    if: has(queued.verdict.edit)
    decision: true
    notes: The queue's owner decides the quota. More quota does not add devices.
    changes:
      - run: kubectl patch {{ queued.verdict.edit.target }} --type {{ queued.verdict.edit.type }} -p {{ queued.verdict.edit.patch }}
---
cause: queue.missing
title: A job has no queue that accepts it
for: queued
layer: scheduler
summary:
  - "{{ queued.ref }} will never start: {{ queued.verdict.reason }}"
  - "The queue of {{ queued.ref }} does not exist or does not accept it"
explanation: >-
  For Kueue, the label kueue.x-k8s.io/queue-name must name a LocalQueue in the job's own namespace,
  not a ClusterQueue, and that LocalQueue's ClusterQueue must select that namespace. Volcano reads
  spec.queue, and KAI the label kai.scheduler/queue.
saw: [queued.says, queued.verdict.evidence]
fixes:
  - id: choose-queue
    title: "{{ queued.verdict.edit.title }}"
    if: has(queued.verdict.edit)
    decision: true
    notes: The queue decides whose quota the job uses.
    changes:
      - run: kubectl patch {{ queued.verdict.edit.target }} --type {{ queued.verdict.edit.type }} -p {{ queued.verdict.edit.patch }}
  - id: list-queues
    title: Set the label kueue.x-k8s.io/queue-name to a LocalQueue in its namespace, or have one created
    if: queued.system == 'Kueue'
    changes:
      - run: kubectl get localqueues -n {{ queued.ref.namespace }}
      - run: kubectl get clusterqueues
  - id: list-queues
    title: Submit it again with one of these queues in spec.queue, or create its queue
    if: queued.system == 'Volcano'
    changes:
      - run: kubectl get queues.scheduling.volcano.sh
  - id: list-queues
    title: Submit it again with a leaf queue in the label kai.scheduler/queue, or create the missing queue
    if: queued.system == 'KAI'
    changes:
      - run: kubectl get queues.scheduling.run.ai
  - id: list-queues
    title: See which queue it uses
    changes:
      - run: kubectl get {{ queued.target }} -o yaml
---
cause: queue.inactive
title: A queue admits no jobs
for: queued
layer: scheduler
subjects: "queued.modelled ? queued.verdict.queue : queued.ref"
summary:
  - "{{ queued.verdict.queue }} admits no jobs: {{ queued.verdict.reason }}"
  - "The queue of {{ queued.ref }} admits no jobs"
explanation: >-
  A queue that is stopped or closed admits nothing. Neither does a ClusterQueue that refers to a
  missing ResourceFlavor, AdmissionCheck or Topology, even for jobs that would not use it.
saw: [queued.says, queued.verdict.evidence]
fixes:
  - id: resume-queue
    title: "{{ queued.verdict.edit.title }}"
    if: has(queued.verdict.edit)
    decision: true
    notes: Someone stopped it on purpose, perhaps for maintenance.
    changes:
      - run: kubectl patch {{ queued.verdict.edit.target }} --type {{ queued.verdict.edit.type }} -p {{ queued.verdict.edit.patch }}
  - id: open-queue
    title: Open the queue again
    if: queued.system == 'Volcano'
    decision: true
    notes: Someone closed it on purpose.
    changes:
      - run: vcctl queue operate --name {{ queued.verdict.queue.name }} --action open
  - id: mend-queue
    title: Create the missing object, or remove it from the ClusterQueue
    if: [queued.system == 'Kueue', "!has(queued.verdict.edit)"]
    decision: true
    notes: A ResourceFlavor without nodeLabels lets its jobs run on any node.
    changes:
      - run: kubectl get resourceflavors,admissionchecks,topologies.kueue.x-k8s.io
      - run: kubectl edit clusterqueue {{ queued.verdict.queue.name }}
  - id: inspect-queue
    title: See what the queue says
    if: "!queued.modelled"
    changes:
      - run: kubectl describe {{ queued.entry }}
---
cause: queue.resource-not-covered
title: A queue has no quota for a resource that a job requests
for: queued
layer: scheduler
summary:
  - "{{ queued.ref }} will never start: {{ queued.verdict.reason }}"
  - "{{ queued.ref }} requests a resource that its ClusterQueue has no quota for"
explanation: >-
  Kueue admits a job only if its ClusterQueue covers every resource that it requests, cpu and memory
  included. Kueue's message shows only one of them at a time.
saw: [queued.says, queued.verdict.evidence]
fixes:
  - id: cover-resources
    title: "{{ queued.verdict.edit.title }}"
    if: has(queued.verdict.edit)
    decision: true
    notes: The queue's owner decides the quota. The suggested amounts are the nodes' totals.
    changes:
      - run: kubectl patch {{ queued.verdict.edit.target }} --type {{ queued.verdict.edit.type }} -p {{ queued.verdict.edit.patch }}
  - id: drop-request
    title: Submit it again without those requests
    changes:
      - run: kubectl get {{ queued.target }} -o yaml
---
cause: queue.flavor-mismatch
title: No flavor in the job's queue matches both the job and a node
for: queued
layer: scheduler
summary:
  - "{{ queued.ref }} will never run: {{ queued.verdict.reason }}"
  - "No flavor of its ClusterQueue matches {{ queued.ref }}"
explanation: >-
  A ResourceFlavor stands for the nodes with its nodeLabels. Kueue skips a flavor whose labels
  conflict with the job's selector, or whose taints the job does not tolerate. It does not check
  that any node has those labels, so a flavor's quota can exist only on paper.
saw: [queued.says, queued.verdict.evidence]
fixes:
  - id: compare-flavors
    title: Correct the job's selector and tolerations, or the flavor's nodeLabels
    changes:
      - run: kubectl get {{ queued.target }} -o yaml
      - run: kubectl get resourceflavors -o yaml
      - run: kubectl get nodes --show-labels
  - id: add-flavor
    title: Add a flavor to the queue for the nodes that the job selects
    decision: true
    notes: The queue's owner decides the quota.
    changes:
      - run: kubectl edit clusterqueue {{ queued.verdict.queue.name }}
---
cause: queue.gang-does-not-fit
title: A job's pods do not all fit on the nodes at once
for: queued
layer: scheduler
summary:
  - "{{ queued.ref }} will never run: {{ queued.verdict.reason }}"
  - "The pods of {{ queued.ref }} do not all fit on the nodes at once"
explanation: >-
  Its quota allows the job, but its pods must start together, and each pod must fit on one node.
  Devices on nodes that are too small for a pod, or that the pod cannot be scheduled on, do not
  count.
saw: [queued.says, queued.verdict.evidence]
fixes:
  - id: resize-gang
    title: Submit it again with fewer or smaller pods, or a lower minAvailable, or add nodes
    changes:
      - run: kubectl get {{ queued.target }} -o yaml
      - run: kubectl get nodes -o 'custom-columns=NAME:.metadata.name,ALLOCATABLE:.status.allocatable'
---
cause: queue.scheduler-missing
title: A job's scheduler or queue controller is not running
for: queued
layer: scheduler
groupBy: "{{ queued.verdict.queue }}"
summary:
  - "{{ queued.ref }} will never start: {{ queued.verdict.reason }}"
  - "The scheduler of {{ queued.ref }} is not running"
explanation: >-
  Only the scheduler in a pod's schedulerName schedules it, and only Kueue resumes a job that waits
  in one of its queues. If that program is not running, nothing reports an error.
saw: [queued.says, queued.verdict.evidence]
fixes:
  - id: start-controller
    title: Find out why it has no Ready pod
    if: [queued.system != '', queued.verdict.queue != queued.ref]
    changes:
      - run: kubectl describe deployment -n {{ queued.verdict.queue.namespace }} {{ queued.verdict.queue.name }}
  - id: use-default-scheduler
    title: Install that scheduler, or submit the job again without its schedulerName
    if: queued.system == ''
    notes: The default scheduler places pods one by one, and does not support queues or fractions of a device.
    changes:
      - run: kubectl get {{ queued.target }} -o yaml
  - id: check-kueue
    title: Install Kueue or add this kind to its integrations, or submit the job without the label kueue.x-k8s.io/queue-name
    if: [queued.system == 'Kueue', queued.verdict.queue == queued.ref]
    changes:
      - run: kubectl get deployments,configmaps -A -l app.kubernetes.io/name=kueue
      - run: kubectl get {{ queued.target }} -o yaml
---
cause: queue.stale-reservation
title: PodGroups without pods reserve the capacity that a job needs
for: queued
layer: scheduler
groupBy: "{{ queued.verdict.queue }}"
summary: "{{ queued.ref }} is not enqueued: {{ queued.verdict.reason }}"
explanation: >-
  Volcano counts the minResources of every PodGroup in the phase Inqueue as taken. A group whose pods
  were deleted, or could never be created, keeps that reservation until the group is deleted.
saw: [queued.says, queued.verdict.evidence]
fixes:
  - id: delete-groups
    title: Delete the PodGroups whose jobs have finished
    decision: true
    notes: A group whose job still exists is recreated. Find out why that job has no pods.
    changes:
      - run: kubectl get podgroups.scheduling.volcano.sh -A
