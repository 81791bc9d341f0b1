cause: workload.unexplained
title: A workload is failing for an unknown reason
for: pod
layer: pod
unexplained: true
summary:
  - >-
    {{ pod.ref }}
    {{ pod.health.ailment == 'unscheduled' ? 'is Pending without a node' : pod.health.ailment == 'not-started' ? 'does not start' : pod.health.ailment == 'restarting' ? 'keeps restarting' : pod.health.ailment == 'not-ready' ? 'is Running but not Ready' : pod.health.ailment == 'stuck-terminating' ? 'is stuck in Terminating' : pod.health.ailment == 'check-failed' ? 'is Running but cannot use its devices' : pod.trouble.reason == 'Evicted' ? 'was evicted' : pod.trouble.segfaults ? 'crashes with a segmentation fault' : 'fails' }},
    {{ pod.trouble.logUnread ? 'and its log could not be read' : 'for an unknown reason' }}
explanation: >-
  Its state shows that it is failing, but none of the known causes matches what was read. The
  evidence quotes its own messages and those of Kubernetes.
saw:
  - pod.health.failedChecks
  - "pod.health.ailment in ['failing', 'restarting'] ? pod.trouble.lastWords : []"
  - pod.trouble.messages.filter(each, !each.text.startsWith('back-off'))
  - pod.health.conditions
  - pod.trouble.complaints
  - "pod.health.ailment in ['not-ready', 'not-started'] ? pod.trouble.lastWords : []"
  - text: "{{ pod.terminating && size(pod.health.finalizers) > 0 ? 'its deletion waits for the finalizer ' + pod.health.finalizers.join(', ') : '' }}"
  - text: "{{ pod.health.ailment == 'unscheduled' && size(pod.scheduling.schedulerSays) == 0 ? 'no message from the scheduler was found; check that it is running' : '' }}"
  - pod.trouble.state
fixes:
  - id: remove-finalizers
    title: Find the finalizer's controller, and remove the finalizer only if that controller is gone
    if: [pod.health.ailment == 'stuck-terminating', size(pod.health.finalizers) > 0]
    notes: Removing a finalizer skips its clean-up.
    changes:
      - run:
          - kubectl get pod -n {{ pod.namespace }} {{ pod.name }} -o yaml --show-managed-fields
          - "# The manager of f:finalizers is the controller. Only if it will never run again:"
          - >-
            kubectl patch pod -n {{ pod.namespace }} {{ pod.name }} --type json
            -p '[{"op":"remove","path":"/metadata/finalizers"}]'
  - id: read-logs
    title: Read its events and any logs
    changes:
      - run: kubectl describe pod -n {{ pod.namespace }} {{ pod.name }}
      - if: pod.trouble.exitCode >= 0 || pod.phase == 'Running'
        run: "kubectl logs -n {{ pod.namespace }} {{ pod.name }} -c {{ pod.trouble.container }} {{ pod.trouble.restarts > 0 ? ['--previous'] : [] }}"
---
cause: workload.own-error
title: A workload fails in its own code
for: pod
layer: pod
unexplained: true
severity: warning
accounts: true
summary: >-
  {{ pod.ref }} {{ pod.trouble.segfaults ? 'crashes with a segmentation fault'
  : 'fails in its own code, with exit code ' + string(pod.trouble.exitCode) }}
explanation: >-
  The container started, and its program exited with an error that does not mention the device, the
  node or the network. Look at its code, its arguments and its data.
saw: [pod.trouble.lastWords, pod.trouble.state]
fixes:
  - id: trace-crash
    title: Make it print where it crashes
    if: pod.trouble.segfaults
    notes: The usual reason is a native extension that was built for another version of the framework. If it crashes on one node only, test that node.
    changes:
      - podSpec: {"{{ pod.container.list }}": [{name: "{{ pod.container.name }}", env: [{name: PYTHONFAULTHANDLER, value: "1"}]}]}
  - id: read-logs
    title: Read the whole error, and correct the program or its input
    changes:
      - run: "kubectl logs -n {{ pod.namespace }} {{ pod.name }} -c {{ pod.trouble.container }} {{ pod.trouble.restarts > 0 ? ['--previous'] : [] }}"
---
cause: workload.held
title: A workload is suspended or gated
for: pod
layer: scheduler
severity: advice
accounts: true
summary: "{{ pod.ref }} has been blocked by a scheduling gate for {{ pod.age }}"
explanation: >-
  Kubernetes starts nothing for a suspended job, and the scheduler leaves a pod alone until each of
  its gates is removed. No queue is the reason here, so it waits for the person or the controller
  that set the gate.
saw:
  - text: "spec.schedulingGates: {{ pod.health.gates }}"
fixes:
  - id: release
    title: Remove the gates, once what they wait for is done
    changes:
      - run: >-
          kubectl patch pod -n {{ pod.namespace }} {{ pod.name }} --type json
          -p '[{"op":"remove","path":"/spec/schedulingGates"}]'
---
cause: node.unexplained
title: A node advertises too few devices for an unknown reason
for: node
layer: kubelet
unexplained: true
summary: >-
  {{ node.name }} advertises only {{ node.allocatableDevices }} of
  {{ count(node.expectedDevices, node.vendor.device) }}, for an unknown reason
explanation: >-
  Its labels, its Capacity or the pods that run on it show more devices than it advertises, and none
  of the known causes matches what was read.
saw:
  - text: "{{ node.allocatableDevices }} in Allocatable, {{ node.capacityDevices }} in Capacity"
  - "has(node.plugin.pod) ? node.plugin.pod.trouble.lastWords : []"
  - node.conditions
fixes:
  - id: inspect-node
    title: Compare what the host and the device plugin see
    changes:
      - run:
          - kubectl describe node {{ node.name }}
          - gpumedic diagnose {{ node.ref }} --probe
---
cause: workload.unexplained
title: A workload is failing for an unknown reason
for: workload
unexplained: true
layer: pod
summary: >-
  {{ workload.ref }}
  {{ workload.state == 'failed' ? 'has failed, and no pod is left to say why' : 'is missing pods, for an unknown reason' }}
explanation: >-
  There is no pod to inspect, so only its own conditions and events can explain this. If they are
  empty, check that the controller for its kind is running.
saw: [workload.conditions, workload.warnings]
fixes:
  - id: describe
    title: Read its conditions and events
    changes:
      - run: kubectl describe {{ workload.resource }} -n {{ workload.namespace }} {{ workload.name }}
---
cause: workload.held
title: A workload is suspended or gated
for: workload
layer: scheduler
severity: advice
accounts: true
summary: "{{ workload.ref }} is suspended, so it starts no pods"
explanation: >-
  Kubernetes starts nothing for a suspended job or a paused Deployment. No queue is the reason here,
  so it waits for the person or the controller that suspended it.
saw:
  - text: "{{ workload.suspendedBy }}: true; it was created {{ workload.age }} ago"
fixes:
  - id: resume
    title: Resume it, if it is meant to run now
    changes:
      - run: >-
          kubectl patch {{ workload.resource }} -n {{ workload.namespace }} {{ workload.name }} --type json -p
          {{ '[{"op":"replace","path":"/' + workload.suspendedBy.replace('.', '/') + '","value":false}]' }}
---
cause: workload.held
title: A workload is suspended or gated
for: queued
layer: scheduler
severity: advice
accounts: true
summary:
  - "{{ queued.ref }} is not queued: {{ queued.verdict.reason }}"
  - "{{ queued.ref }} is deactivated"
explanation: >-
  Kueue does not queue a Workload whose spec.active is false. A person sets that, or Kueue does after too
  many retries, a rejected admission check or the job's time limit.
saw: [queued.says, queued.verdict.evidence]
fixes:
  - id: activate
    title: "{{ queued.verdict.edit.title }}"
    if: has(queued.verdict.edit)
    decision: true
    changes:
      - run: kubectl patch {{ queued.verdict.edit.target }} --type {{ queued.verdict.edit.type }} -p {{ queued.verdict.edit.patch }}
---
cause: workload.unexplained
title: A workload is failing for an unknown reason
for: queued
layer: scheduler
unexplained: true
summary:
  - "{{ queued.ref }} has not started in {{ queued.age }}, though {{ queued.verdict.reason }}"
  - "{{ queued.ref }} does not start, for an unknown reason"
explanation: >-
  Neither its quota nor the nodes explain the wait. The evidence quotes what its queue says; if that
  is nothing, check that the queue's controller is running.
saw: [queued.says, queued.verdict.evidence]
fixes:
  - id: describe
    title: Read its conditions and events
    changes:
      - run: kubectl describe {{ queued.entry }}
---
cause: workload.unexplained
title: A workload is failing for an unknown reason
for: job
unexplained: true
layer: pod
summary: >-
  {{ has(job.firstFailure.pod) ? job.firstFailure.pod.name + ' failed first in ' + job.ref.kind + '/' + job.namespace + '/' + job.name + (job.firstFailure.pod.trouble.logUnread ? ', and its log could not be read' : ', for an unknown reason') : 'The ranks of ' + job.ref.kind + '/' + job.namespace + '/' + job.name + ' lost contact with each other, and the evidence does not show which failed first' }}
explanation: >-
  When one rank fails or one link drops, every other rank prints a timeout or a closed connection. A
  rank whose pod or log is gone may have failed first. A Job deletes its remaining pods when it
  fails, unless it sets backoffLimitPerIndex.
subjects: "has(job.firstFailure.pod) ? [job.firstFailure.pod.ref] : [job.ref]"
saw: [job.firstFailure.evidence, "has(job.firstFailure.pod) ? [job.firstFailure.pod.trouble.state] : []", "has(job.firstFailure.pod) ? job.firstFailure.pod.health.conditions : []"]
fixes:
  - id: read-logs
    title: Read the logs of all ranks, and look at the suspects' nodes
    changes:
      - run:
          - kubectl logs -n {{ job.namespace }} -l {{ job.selector }} --prefix --tail 300 | gpumedic explain
          - gpumedic diagnose {{ job.ref }} --probe
