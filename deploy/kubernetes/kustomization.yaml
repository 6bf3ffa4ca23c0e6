# Set the image here and the host in ingress.yaml, create the Secret `wordle-golf` with the
# server's settings, and run: kubectl apply -k deploy/kubernetes
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
resources:
  - server.yaml
  - tick.yaml
  - ingress.yaml # not needed with SLACK_APP_TOKEN
images:
  - name: wordle-golf
    newName: registry.example.com/wordle-golf
    newTag: 0.3.0
