<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.laneway</groupId>
    <artifactId>laneway</artifactId>
    <version>1.0.0-SNAPSHOT</version>
  </parent>

  <artifactId>laneway-examples</artifactId>
  <packaging>pom</packaging>
  <name>Laneway examples</name>
  <description>Gateways that embed the engine, and plugins written as a third party would.</description>

  <modules>
    <module>embedded</module>
    <module>spring-boot</module>
    <module>own-gateway</module>
    <module>plugin-parent</module>
    <module>keep-urgent</module>
    <module>card-mask</module>
    <module>voice-notes</module>
    <module>notebook</module>
    <module>dice</module>
    <module>tracing</module>
    <module>bridge</module>
    <module>irc</module>
  </modules>

  <build>
    <pluginManagement>
      <plugins>
        <plugin>
          <!-- Runs the tests named *IT, which need built jars. -->
          <artifactId>maven-failsafe-plugin</artifactId>
          <version>3.6.1</version>
          <executions>
            <execution>
              <goals>
                <goal>integration-test</goal>
                <goal>verify</goal>
              </goals>
            </execution>
          </executions>
          <configuration>
            <argLine>${test.jvmArgs}</argLine>
            <redirectTestOutputToFile>true</redirectTestOutputToFile>
          </configuration>
        </plugin>
        <plugin>
          <!-- Starts an example in a JVM of its own, since Maven's may be too old. -->
          <groupId>org.codehaus.mojo</groupId>
          <artifactId>exec-maven-plugin</artifactId>
          <executions>
            <execution>
              <phase>package</phase>
              <goals>
                <goal>exec</goal>
              </goals>
              <configuration>
                <executable>java</executable>
                <workingDirectory>${session.executionRootDirectory}</workingDirectory>
                <commandlineArgs>--enable-native-access=ALL-UNNAMED -classpath %classpath ${example.command}</commandlineArgs>
              </configuration>
            </execution>
          </executions>
        </plugin>
      </plugins>
    </pluginManagement>
  </build>
</project>
