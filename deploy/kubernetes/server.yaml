apiVersion: apps/v1
kind: Deployment
metadata:
  name: bridgerec
spec:
  # The autoscaler owns `replicas`.
  strategy:
    rollingUpdate: {maxUnavailable: 0, maxSurge: 1}
  selector:
    matchLabels: {app.kubernetes.io/component: server}
  template:
    metadata:
      labels: {app.kubernetes.io/component: server}
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "9464"
        prometheus.io/path: /metrics
    spec:
      automountServiceAccountToken: false
      # A Service's variables would begin with BRIDGEREC_, as those of flags do.
      enableServiceLinks: false
      # --drain-delay, then up to 10 seconds for calls in flight, and a margin.
      terminationGracePeriodSeconds: 30
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        # Only a store's owner and group can read it.
        fsGroup: 10001
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: {type: RuntimeDefault}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app.kubernetes.io/component: server}
      containers:
        - name: server
          image: bridgerec
          args:
            - serve
            - --store=/store
            - --listen=0.0.0.0:50051
            - --metrics-listen=0.0.0.0:9464
            - --token-file=/etc/bridgerec/tokens
            - --admin-token-file=/etc/bridgerec/admin-tokens
            - --drain-delay=10
            - --max-connection-age=60
          ports:
            - {name: grpc, containerPort: 50051}
            - {name: metrics, containerPort: 9464}
          # The port opens once the first model is loaded, or the store is found to be empty. An
          # empty store makes a replica not ready, and is no reason to restart it.
          startupProbe:
            grpc: {port: 50051, service: liveness}
            periodSeconds: 2
            timeoutSeconds: 2
            failureThreshold: 150
          readinessProbe:
            grpc: {port: 50051}
            periodSeconds: 5
            timeoutSeconds: 3
            failureThreshold: 2
          livenessProbe:
            grpc: {port: 50051, service: liveness}
            periodSeconds: 10
            timeoutSeconds: 5
            failureThreshold: 6
          # For a version of 500 MB: docs/performance.md#sizing.
          resources:
            requests: {cpu: "1", memory: 2Gi}
            limits: {cpu: "2", memory: 2Gi}
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: store, mountPath: /store, readOnly: true}
            - {name: tokens, mountPath: /etc/bridgerec, readOnly: true}
      volumes:
        - name: store
          persistentVolumeClaim: {claimName: bridgerec-store, readOnly: true}
        - name: tokens
          secret: {secretName: bridgerec-tokens, defaultMode: 0440}
---
# Headless: the name resolves to every ready replica, and clients take them in turn, call by call.
# A cluster address would tie each client to one replica. --max-connection-age makes clients look
# the name up again, which is how they find new replicas.
apiVersion: v1
kind: Service
metadata:
  name: bridgerec
spec:
  clusterIP: None
  selector: {app.kubernetes.io/component: server}
  ports:
    - {name: grpc, port: 50051, targetPort: grpc, appProtocol: grpc}
