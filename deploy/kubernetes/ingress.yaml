# For the cluster's default ingress class. Only Slack's routes are public.
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: wordle-golf
spec:
  tls:
    - hosts: [golf.example.com]
      secretName: wordle-golf-tls
  rules:
    - host: golf.example.com
      http:
        paths:
          - path: /slack
            pathType: Prefix
            backend:
              service:
                name: wordle-golf
                port: {name: http}
