apiVersion: batch/v1
kind: CronJob
metadata:
  name: bridgerec-train
spec:
  schedule: "0 3 * * *"
  timeZone: Etc/UTC
  concurrencyPolicy: Forbid
  startingDeadlineSeconds: 21600
  failedJobsHistoryLimit: 3
  jobTemplate:
    spec:
      # The same files would give the same refused model, so a failure waits for the next night.
      backoffLimit: 0
      # Losing the node says nothing about the files, so that is tried again.
      podFailurePolicy:
        rules:
          - action: Ignore
            onPodConditions: [{type: DisruptionTarget, status: "True"}]
      # A run that hangs must not forbid every later one.
      activeDeadlineSeconds: 21600
      template:
        metadata:
          labels: {app.kubernetes.io/component: trainer}
        spec:
          restartPolicy: Never
          automountServiceAccountToken: false
          enableServiceLinks: false
          securityContext:
            runAsNonRoot: true
            runAsUser: 10001
            runAsGroup: 10001
            fsGroup: 10001
            fsGroupChangePolicy: OnRootMismatch
            seccompProfile: {type: RuntimeDefault}
          containers:
            - name: trainer
              image: bridgerec
              # Name your own domains and targets.
              args:
                - train
                - --domain=movies=/data/movies.csv
                - --domain=music=/data/music.csv
                - --target=music
                - --store=/store
              resources:
                requests: {cpu: "2", memory: 4Gi}
                limits: {cpu: "2", memory: 4Gi}
              securityContext:
                allowPrivilegeEscalation: false
                readOnlyRootFilesystem: true
                capabilities: {drop: [ALL]}
              terminationMessagePolicy: FallbackToLogsOnError
              volumeMounts:
                - {name: events, mountPath: /data, readOnly: true}
                - {name: store, mountPath: /store}
          volumes:
            - name: events
              persistentVolumeClaim: {claimName: bridgerec-events, readOnly: true}
            - name: store
              persistentVolumeClaim: {claimName: bridgerec-store}
