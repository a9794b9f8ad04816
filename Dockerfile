FROM node:26-slim AS build
WORKDIR /app
COPY . .
RUN npm run setup

FROM node:26-slim
WORKDIR /app
COPY --from=build /app/package.json ./
# The build bundles every library, but not the monitor's page.
COPY --from=build /app/node_modules/@colyseus/monitor node_modules/@colyseus/monitor
COPY --from=build /app/dist dist
RUN install -d -o node -g node /data
USER node
ENV NODE_ENV=production LANTERNFALL_HOST=0.0.0.0 LANTERNFALL_DATA=/data
EXPOSE 2567
HEALTHCHECK --interval=5s --start-period=30s CMD ["node", "-e", "fetch('http://127.0.0.1:2567/healthz').then((answer) => process.exit(answer.ok ? 0 : 1))"]
CMD ["node", "dist/server/main.js", "serve"]
