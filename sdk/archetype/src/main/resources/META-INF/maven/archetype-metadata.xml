<?xml version="1.0" encoding="UTF-8"?>
<!-- `laneway plugins new` writes the same files without Velocity. So a template may use only plain references to
     groupId, artifactId, version, package and kind, or consist of one #parse. -->
<archetype-descriptor xmlns="https://maven.apache.org/plugins/maven-archetype-plugin/archetype-descriptor/1.2.0" name="laneway-plugin">
  <requiredProperties>
    <requiredProperty key="kind">
      <validationRegex>channel|webhook|runtime|drop-strategy|filter|tool|command|listener</validationRegex>
    </requiredProperty>
  </requiredProperties>

  <fileSets>
    <fileSet filtered="true" encoding="UTF-8">
      <directory/>
      <includes>
        <include>README.md</include>
        <include>src/main/resources/reference.conf</include>
      </includes>
    </fileSet>

    <fileSet filtered="true" packaged="true" encoding="UTF-8" includeCondition="#if($kind == 'channel')true#end">
      <directory>src/main/java</directory>
      <includes>
        <include>FolderChannel.java</include>
      </includes>
    </fileSet>
    <fileSet filtered="true" packaged="true" encoding="UTF-8" includeCondition="#if($kind == 'channel')true#end">
      <directory>src/test/java</directory>
      <includes>
        <include>FolderChannel*.java</include>
      </includes>
    </fileSet>
    <fileSet filtered="true" encoding="UTF-8" includeCondition="#if($kind == 'channel')true#end">
      <directory>src/main/resources</directory>
      <includes>
        <include>META-INF/services/*.ChannelAdapter</include>
      </includes>
    </fileSet>

    <fileSet filtered="true" packaged="true" encoding="UTF-8" includeCondition="#if($kind == 'runtime')true#end">
      <directory>src/main/java</directory>
      <includes>
        <include>EchoRuntime.java</include>
      </includes>
    </fileSet>
    <fileSet filtered="true" packaged="true" encoding="UTF-8" includeCondition="#if($kind == 'runtime')true#end">
      <directory>src/test/java</directory>
      <includes>
        <include>EchoRuntime*.java</include>
      </includes>
    </fileSet>
    <fileSet filtered="true" encoding="UTF-8" includeCondition="#if($kind == 'runtime')true#end">
      <directory>src/main/resources</directory>
      <includes>
        <include>META-INF/services/*.AgentRuntime</include>
      </includes>
    </fileSet>

    <fileSet filtered="true" packaged="true" encoding="UTF-8" includeCondition="#if($kind == 'drop-strategy')true#end">
      <directory>src/main/java</directory>
      <includes>
        <include>DropShortest.java</include>
      </includes>
    </fileSet>
    <fileSet filtered="true" packaged="true" encoding="UTF-8" includeCondition="#if($kind == 'drop-strategy')true#end">
      <directory>src/test/java</directory>
      <includes>
        <include>DropShortest*.java</include>
      </includes>
    </fileSet>
    <fileSet filtered="true" encoding="UTF-8" includeCondition="#if($kind == 'drop-strategy')true#end">
      <directory>src/main/resources</directory>
      <includes>
        <include>META-INF/services/*.DropStrategy</include>
      </includes>
    </fileSet>

    <fileSet filtered="true" packaged="true" encoding="UTF-8" includeCondition="#if($kind == 'webhook')true#end">
      <directory>src/main/java</directory>
      <includes>
        <include>HookChannel.java</include>
      </includes>
    </fileSet>
    <fileSet filtered="true" packaged="true" encoding="UTF-8" includeCondition="#if($kind == 'webhook')true#end">
      <directory>src/test/java</directory>
      <includes>
        <include>HookChannel*.java</include>
      </includes>
    </fileSet>
    <fileSet filtered="true" encoding="UTF-8" includeCondition="#if($kind == 'webhook')true#end">
      <directory>src/main/resources</directory>
      <includes>
        <include>META-INF/services/*.ChannelAdapter</include>
      </includes>
    </fileSet>

    <fileSet filtered="true" packaged="true" encoding="UTF-8" includeCondition="#if($kind == 'filter')true#end">
      <directory>src/main/java</directory>
      <includes>
        <include>BlockedWords.java</include>
      </includes>
    </fileSet>
    <fileSet filtered="true" packaged="true" encoding="UTF-8" includeCondition="#if($kind == 'filter')true#end">
      <directory>src/test/java</directory>
      <includes>
        <include>BlockedWords*.java</include>
      </includes>
    </fileSet>
    <fileSet filtered="true" encoding="UTF-8" includeCondition="#if($kind == 'filter')true#end">
      <directory>src/main/resources</directory>
      <includes>
        <include>META-INF/services/*.Filter</include>
      </includes>
    </fileSet>

    <fileSet filtered="true" packaged="true" encoding="UTF-8" includeCondition="#if($kind == 'tool')true#end">
      <directory>src/main/java</directory>
      <includes>
        <include>WordCount.java</include>
      </includes>
    </fileSet>
    <fileSet filtered="true" packaged="true" encoding="UTF-8" includeCondition="#if($kind == 'tool')true#end">
      <directory>src/test/java</directory>
      <includes>
        <include>WordCount*.java</include>
      </includes>
    </fileSet>
    <fileSet filtered="true" encoding="UTF-8" includeCondition="#if($kind == 'tool')true#end">
      <directory>src/main/resources</directory>
      <includes>
        <include>META-INF/services/*.Tool</include>
      </includes>
    </fileSet>

    <fileSet filtered="true" packaged="true" encoding="UTF-8" includeCondition="#if($kind == 'command')true#end">
      <directory>src/main/java</directory>
      <includes>
        <include>Greeting.java</include>
      </includes>
    </fileSet>
    <fileSet filtered="true" packaged="true" encoding="UTF-8" includeCondition="#if($kind == 'command')true#end">
      <directory>src/test/java</directory>
      <includes>
        <include>Greeting*.java</include>
      </includes>
    </fileSet>
    <fileSet filtered="true" encoding="UTF-8" includeCondition="#if($kind == 'command')true#end">
      <directory>src/main/resources</directory>
      <includes>
        <include>META-INF/services/*.Command</include>
      </includes>
    </fileSet>

    <fileSet filtered="true" packaged="true" encoding="UTF-8" includeCondition="#if($kind == 'listener')true#end">
      <directory>src/main/java</directory>
      <includes>
        <include>RunLog.java</include>
      </includes>
    </fileSet>
    <fileSet filtered="true" packaged="true" encoding="UTF-8" includeCondition="#if($kind == 'listener')true#end">
      <directory>src/test/java</directory>
      <includes>
        <include>RunLog*.java</include>
      </includes>
    </fileSet>
    <fileSet filtered="true" encoding="UTF-8" includeCondition="#if($kind == 'listener')true#end">
      <directory>src/main/resources</directory>
      <includes>
        <include>META-INF/services/*.Listener</include>
      </includes>
    </fileSet>
  </fileSets>
</archetype-descriptor>
