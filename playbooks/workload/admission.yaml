id: pods-refused
title: A workload's controller cannot create its pods
for: controller
when: [controller.workload, controller.admission.lacksPods]
steps:
  - ask: Does the API server admit its pods?
    layer: pod
    byHand: kubectl get events -n {{ controller.namespace }} --field-selector reason=FailedCreate
    signatures: workload-refusal
    read: controller.admission.refusals
  - ask: Do the namespace's quotas have room for another pod?
    layer: pod
    byHand: kubectl describe resourcequotas -n {{ controller.namespace }}
    if: controller.kind != 'DaemonSet' && !controller.admission.awaitsReplica
    ok: size(controller.admission.quotaExcesses) == 0
    saw: controller.admission.quotaExcesses.map(each, each.quote)
    otherwise: workload.quota-exceeded
---
signature: quota-exceeded
in: workload-refusal
matches: 'exceeded quota: |failed quota: |insufficient quota to match these scopes'
means: >-
  A ResourceQuota rejected the pod, so none was created. Only its controller's events show this.
candidates: workload.quota-exceeded
---
signature: workload-refused-by-policy
in: workload-refusal
matches: >-
  violates PodSecurity|unable to validate against any security context constraint|admission webhook .* denied|ValidatingAdmissionPolicy .* denied
means: An admission policy rejected the pod, so none was created.
candidates: workload.admission-denied
---
cause: workload.quota-exceeded
title: The pod exceeds a ResourceQuota
for: controller
layer: pod
summary:
  - >-
    {{ controller.ref }} would exceed its namespace's quota, so it cannot create its pod
explanation: >-
  A quota is enforced when a pod is created, so there is no Pending pod to look at, however many
  devices are free. The key that counts is requests.nvidia.com/gpu; limits.nvidia.com/gpu is not
  enforced. A rolling update needs room for its extra pod too.
subjects: [controller, controller.admission.cronJobs]
saw: controller.admission.quotaExcesses.map(each, each.quote)
fixes:
  - id: raise-quota
    title: Raise the quota by what the pod needs
    if: size(controller.admission.quotaExcesses) > 0
    notes: Stopping another pod of the namespace also makes room.
    changes:
      - target: controller.admission.quotaExcesses.map(each, each.quota)
        patch:
          spec: {hard: "{{ controller.admission.quotaNeeded }}"}
  - id: inspect-quota
    title: Compare the namespace's quota with its usage
    changes:
      - run: kubectl describe resourcequotas -n {{ controller.namespace }}
---
cause: workload.admission-denied
title: An admission policy rejects the workload's pods
for: controller
layer: pod
summary:
  - >-
    An admission policy rejects the pods of {{ controller.ref }}
explanation: >-
  Pod Security, a security context constraint or an admission policy checks a pod when it is
  created, so the controller is accepted and its pods never appear. A workload that gets its devices
  from a plugin needs no privilege and no host path.
fixes:
  - id: inspect-refusal
    title: Read the error, and remove the forbidden settings from the pod
    changes:
      - run: kubectl get events -n {{ controller.namespace }} --field-selector reason=FailedCreate
