<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0" xmlns:xsi="http://www.w3.org/2001/XMLSchema-instance"
          xsi:schemaLocation="http://maven.apache.org/ASSEMBLY/2.2.0 https://maven.apache.org/xsd/assembly-2.2.0.xsd">
  <id>archive</id>
  <formats><format>tar.gz</format></formats>
  <files>
    <file><source>src/main/archive/fuze</source><outputDirectory>bin</outputDirectory><fileMode>0755</fileMode></file>
    <file><source>src/main/archive/launch.bash</source><outputDirectory>lib</outputDirectory><fileMode>0644</fileMode></file>
    <file><source>target/fuze.jar</source><outputDirectory>lib</outputDirectory><fileMode>0644</fileMode></file>
    <file><source>target/fuze-neo4j-plugin.jar</source><outputDirectory>plugin</outputDirectory><fileMode>0644</fileMode></file>
    <file><source>README.md</source></file>
    <file><source>CHANGELOG.md</source></file>
    <file><source>LICENSE</source></file>
  </files>
  <fileSets>
    <fileSet><directory>docs</directory></fileSet>
    <fileSet><directory>examples</directory></fileSet>
    <fileSet><directory>policies</directory></fileSet>
  </fileSets>
  <dependencySets>
    <!-- This scope leaves out Neo4j's server, which is GPL. -->
    <dependencySet>
      <scope>runtime</scope>
      <outputDirectory>lib</outputDirectory>
      <useProjectArtifact>false</useProjectArtifact>
      <!-- Several libraries share an artifact id. -->
      <outputFileNameMapping>${artifact.groupId}.${artifact.artifactId}-${artifact.version}${dashClassifier?}.jar</outputFileNameMapping>
      <fileMode>0644</fileMode>
    </dependencySet>
  </dependencySets>
</assembly>
