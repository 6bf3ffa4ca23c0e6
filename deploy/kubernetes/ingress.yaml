# For the cluster's default ingress class. Only Slack's routes and the channels' pages are public.
# A page's address is its secret, so turn off your controller's access log if it is not nginx.
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: wordle-golf
  annotations:
    nginx.ingress.kubernetes.io/enable-access-log: "false"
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
          - path: /club
            pathType: Prefix
            backend:
              service:
                name: wordle-golf
                port: {name: http}
