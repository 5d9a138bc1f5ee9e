<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.laneway</groupId>
    <artifactId>laneway-plugins</artifactId>
    <version>1.0.0-SNAPSHOT</version>
  </parent>

  <artifactId>laneway-plugin-acp</artifactId>
  <name>Laneway plugin: acp</name>
  <description>Runs turns on any Agent Client Protocol agent.</description>

  <properties>
    <plugin.id>acp</plugin.id>
  </properties>

  <dependencyManagement>
    <dependencies>
      <dependency>
        <!-- The ACP SDK uses Jackson 2, which shares its annotations with Jackson 3: their versions must agree. -->
        <groupId>com.fasterxml.jackson</groupId>
        <artifactId>jackson-bom</artifactId>
        <version>2.23.0</version>
        <type>pom</type>
        <scope>import</scope>
      </dependency>
    </dependencies>
  </dependencyManagement>

  <dependencies>
    <dependency>
      <groupId>com.agentclientprotocol</groupId>
      <artifactId>acp-core</artifactId>
      <version>0.14.0</version>
    </dependency>
    <dependency>
      <groupId>tools.jackson.core</groupId>
      <artifactId>jackson-databind</artifactId>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <build>
    <plugins>
      <plugin>
        <artifactId>maven-compiler-plugin</artifactId>
        <executions>
          <execution>
            <id>default-testCompile</id>
            <configuration>
              <!-- Shared as source, because a test jar would break builds with -Dmaven.test.skip. -->
              <compileSourceRoots>
                <root>${project.basedir}/src/test/java</root>
                <root>${project.parent.basedir}/codex/src/test/java</root>
              </compileSourceRoots>
              <testIncludes>
                <include>**/acp/*.java</include>
                <include>**/fixture/*.java</include>
              </testIncludes>
            </configuration>
          </execution>
        </executions>
      </plugin>
      <plugin>
        <artifactId>maven-shade-plugin</artifactId>
      </plugin>
      <plugin>
        <artifactId>maven-surefire-plugin</artifactId>
        <configuration>
          <environmentVariables>
            <LANEWAY_TEST_SECRET>dummy-secret</LANEWAY_TEST_SECRET>
          </environmentVariables>
        </configuration>
      </plugin>
    </plugins>
  </build>

  <profiles>
    <profile>
      <id>e2e</id>
      <properties>
        <!-- The tests of the real agent mostly wait for it. -->
        <forkCount>2</forkCount>
      </properties>
    </profile>
  </profiles>
</project>
