apiVersion: batch/v1
kind: CronJob
metadata:
  name: wordle-golf-tick
spec:
  schedule: "* * * * *"
  # A tick that is missed or fails is not made up for: the next one does all that is due.
  concurrencyPolicy: Forbid
  startingDeadlineSeconds: 50
  successfulJobsHistoryLimit: 1
  jobTemplate:
    spec:
      backoffLimit: 0
      activeDeadlineSeconds: 120
      template:
        metadata:
          labels: {app.kubernetes.io/name: wordle-golf-tick}
        spec:
          restartPolicy: Never
          automountServiceAccountToken: false
          enableServiceLinks: false
          securityContext:
            runAsNonRoot: true
            seccompProfile: {type: RuntimeDefault}
          containers:
            - name: tick
              image: wordle-golf
              command: [/usr/local/libexec/wordle-golf/wordle-golf-tick, "http://wordle-golf"]
              env:
                - name: CRON_SECRET
                  valueFrom:
                    secretKeyRef: {name: wordle-golf, key: CRON_SECRET}
              resources:
                requests: {cpu: 10m, memory: 16Mi}
                limits: {memory: 64Mi}
              securityContext:
                allowPrivilegeEscalation: false
                readOnlyRootFilesystem: true
                capabilities: {drop: [ALL]}
