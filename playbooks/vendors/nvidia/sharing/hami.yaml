signature: sharing-plugin-knows-no-such-pod
in: allocation-refusal
matches: 'Allocate failed .*(no binding pod found on node|device request not found)'
means: HAMi's device plugin serves only the pods that HAMi's scheduler has placed, and it has no record of this one.
candidates: [workload.scheduler-bypassed]
---
cause: workload.scheduler-bypassed
title: A pod reached a HAMi node without going through HAMi's scheduler
for: pod
layer: scheduler
if: "!('hami.io/vgpu-devices-allocated' in pod.annotations)"
summary: "{{ pod.topOwner }} was not placed by HAMi's scheduler, so HAMi's device plugin on {{ pod.nodeName }} rejects it"
explanation: >-
  HAMi's webhook sends each new GPU pod to hami-scheduler, which picks a card and writes it into the
  pod's annotations. The webhook skips a pod that names another scheduler, and a pod or namespace with
  the label hami.io/webhook=ignore. If the API server cannot reach the webhook, it skips every pod.
fixes:
  - id: name-scheduler
    title: Set its schedulerName to hami-scheduler
    decision: true
    notes: If it names a batch scheduler such as Volcano, this takes it out of that scheduler's queues. Remove any nodeName too.
    changes:
      - podSpec: {schedulerName: hami-scheduler}
  - id: check-webhook
    title: Check that the API server reaches HAMi's webhook
    changes:
      - run:
          - kubectl get mutatingwebhookconfigurations
          - kubectl get pods -A -l app.kubernetes.io/component=hami-scheduler
          - kubectl get namespace {{ pod.namespace }} --show-labels
