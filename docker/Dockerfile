# Build from the project's root, after 'mvn package':  docker build -f docker/Dockerfile -t fuze .

FROM eclipse-temurin:25-jre AS archive
ADD target/fuze-*.tar.gz /unpacked/
RUN mv /unpacked/fuze-* /opt/fuze

# Neo4j with the plugin:  --target neo4j
FROM neo4j:5.26-community AS neo4j
COPY --from=archive --chown=neo4j:neo4j /opt/fuze/plugin/fuze-neo4j-plugin.jar /var/lib/neo4j/plugins/

FROM eclipse-temurin:25-jre AS fuze
RUN groupadd --gid 10001 fuze \
 && useradd --uid 10001 --gid fuze --no-create-home --home-dir /var/lib/fuze fuze \
 && install -d -o fuze -g fuze -m 700 /var/lib/fuze
COPY --from=archive /opt/fuze /opt/fuze
ENV PATH=/opt/fuze/bin:$PATH \
    FUZE_DATA=/var/lib/fuze \
    FUZE_HOST=0.0.0.0 \
    FUZE_JAVA_OPTS=-XX:MaxRAMPercentage=60
USER 10001:10001
WORKDIR /var/lib/fuze
VOLUME /var/lib/fuze
EXPOSE 8080
HEALTHCHECK --interval=10s --start-period=60s CMD ["bash", "-c", ": </dev/tcp/127.0.0.1/${FUZE_PORT:-8080}"]
ENTRYPOINT ["fuze"]
CMD ["run"]
