apiVersion: apps/v1
kind: Deployment
metadata:
  name: wordle-golf
spec:
  replicas: 2
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 1}
  selector:
    matchLabels: {app.kubernetes.io/name: wordle-golf}
  template:
    metadata:
      labels: {app.kubernetes.io/name: wordle-golf}
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      terminationGracePeriodSeconds: 20
      securityContext:
        runAsNonRoot: true
        seccompProfile: {type: RuntimeDefault}
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app.kubernetes.io/name: wordle-golf}
      containers:
        - name: server
          image: wordle-golf
          envFrom:
            - secretRef: {name: wordle-golf}
          ports:
            - {name: http, containerPort: 8080}
          # A new pod takes traffic once it has reached Postgres, so a wrong DATABASE_URL halts a
          # rollout. After that only /live counts: an outage of Postgres would otherwise remove
          # every pod at once, and with them the apologies to commands.
          startupProbe:
            httpGet: {path: /health, port: http}
            periodSeconds: 3
            timeoutSeconds: 3
            failureThreshold: 100
          readinessProbe:
            httpGet: {path: /live, port: http}
            periodSeconds: 5
            timeoutSeconds: 2
          livenessProbe:
            httpGet: {path: /live, port: http}
            periodSeconds: 10
            timeoutSeconds: 5
          lifecycle:
            # Goes on serving until the ingress has learnt that the pod is leaving.
            preStop:
              exec: {command: [sleep, "5"]}
          resources:
            requests: {cpu: 50m, memory: 64Mi}
            limits: {memory: 512Mi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
---
apiVersion: v1
kind: Service
metadata:
  name: wordle-golf
spec:
  selector: {app.kubernetes.io/name: wordle-golf}
  ports:
    - {name: http, port: 80, targetPort: http}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: wordle-golf
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app.kubernetes.io/name: wordle-golf}
