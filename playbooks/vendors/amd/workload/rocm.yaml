signature: no-code-for-gfx-target
in: workload-failure
matches: 'rocBLAS error: Cannot read .*TensileLibrary.* for GPU arch|HSA_STATUS_ERROR_INVALID_ISA|Unable to find code object for all current devices'
means: The image's ROCm libraries contain no code for this GPU's gfx target.
candidates: workload.gpu-not-supported
---
signature: kfd-permission-denied
in: workload-failure
matches: '/dev/kfd.{0,20}Permission denied|Permission denied.{0,5}/dev/kfd'
means: The container's user is not in the group that owns /dev/kfd.
candidates: workload.kfd-denied
---
cause: workload.kfd-denied
title: The pod's user has no permission to open /dev/kfd
for: pod
layer: pod
summary: "{{ pod.topOwner }} has its GPU, but gets permission denied on /dev/kfd"
explanation: >-
  The device files keep the host's owner and mode, usually root and the group render. A container that
  does not run as root needs that group's number, which differs between hosts. SELinux can deny it too.
fixes:
  - id: add-group
    title: Give the pod the groups that own the device files
    changes:
      - run:
          - "# Add the groups that this prints on {{ pod.nodeName }} to the pod's securityContext.supplementalGroups:"
          - "#   stat -c %g /dev/kfd /dev/dri/renderD*"
          - kubectl get {{ pod.owner.kind }} -n {{ pod.namespace }} {{ pod.owner.name }} -o yaml
