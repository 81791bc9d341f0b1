# Diagnoses the cluster every five minutes with the read role, and pushes the findings to a Pushgateway.
# Apply the roles first: gpumedic rbac | kubectl apply -f -
apiVersion: v1
kind: Namespace
metadata:
  name: gpumedic
---
apiVersion: v1
kind: ServiceAccount
metadata: {name: gpumedic, namespace: gpumedic}
---
apiVersion: rbac.authorization.k8s.io/v1
kind: ClusterRoleBinding
metadata:
  name: gpumedic-read
roleRef: {apiGroup: rbac.authorization.k8s.io, kind: ClusterRole, name: gpumedic-read}
subjects:
  - {kind: ServiceAccount, name: gpumedic, namespace: gpumedic}
---
apiVersion: batch/v1
kind: CronJob
metadata: {name: gpumedic, namespace: gpumedic}
spec:
  schedule: "*/5 * * * *"
  concurrencyPolicy: Forbid
  jobTemplate:
    spec:
      backoffLimit: 0
      activeDeadlineSeconds: 240
      template:
        spec:
          serviceAccountName: gpumedic
          restartPolicy: Never
          securityContext: {runAsNonRoot: true, seccompProfile: {type: RuntimeDefault}}
          containers:
            - name: gpumedic
              image: gpumedic # Your registry's copy of the image that packaging/Containerfile builds.
              env:
                - {name: PUSHGATEWAY, value: "http://pushgateway.monitoring:9091"}
              command:
                - sh
                - -ec
                # On a busy node, the first request can take longer than gpumedic waits by default.
                # Exit 3 still has a report, whose gpumedic_failed_reads says that it is incomplete.
                - |
                  report=$(gpumedic diagnose --read-only --request-timeout 60s --fail-on never -o prometheus) || [ $? = 3 ]
                  printf '%s\n' "$report" | curl --fail --silent --show-error -X PUT --data-binary @- "$PUSHGATEWAY/metrics/job/gpumedic"
              resources:
                requests: {cpu: 200m, memory: 256Mi}
                limits: {memory: 2Gi}
              securityContext: {allowPrivilegeEscalation: false, readOnlyRootFilesystem: true, capabilities: {drop: [ALL]}}
