<?xml version="1.0" encoding="UTF-8"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>dev.laneway</groupId>
    <artifactId>laneway-engine</artifactId>
    <version>1.0.0-SNAPSHOT</version>
  </parent>

  <artifactId>laneway-cluster</artifactId>
  <name>Laneway cluster</name>
  <description>Pekko Cluster Sharding behind the cluster interface of the core.</description>

  <dependencies>
    <dependency>
      <groupId>dev.laneway</groupId>
      <artifactId>laneway-postgres</artifactId>
    </dependency>
    <dependency>
      <groupId>org.apache.pekko</groupId>
      <artifactId>pekko-cluster-sharding_2.13</artifactId>
      <version>1.7.0</version>
      <exclusions>
        <!-- For state on disk and keys in files, and a node has neither. -->
        <exclusion>
          <groupId>org.lmdbjava</groupId>
          <artifactId>lmdbjava</artifactId>
        </exclusion>
        <exclusion>
          <groupId>org.apache.pekko</groupId>
          <artifactId>pekko-pki_2.13</artifactId>
        </exclusion>
      </exclusions>
    </dependency>
    <dependency>
      <!-- Makes a certificate, for which the JDK has no public API. -->
      <groupId>com.squareup.okhttp3</groupId>
      <artifactId>okhttp-tls</artifactId>
      <version>${okhttp.version}</version>
    </dependency>
    <dependency>
      <groupId>ch.qos.logback</groupId>
      <artifactId>logback-classic</artifactId>
      <scope>test</scope>
    </dependency>
    <dependency>
      <groupId>dev.laneway</groupId>
      <artifactId>laneway-api</artifactId>
      <version>${project.version}</version>
      <type>test-jar</type>
      <scope>test</scope>
    </dependency>
  </dependencies>

  <profiles>
    <profile>
      <!-- A build that compiles no tests, as the launcher's does, makes no test jar. -->
      <id>lincheck</id>
      <activation>
        <property>
          <name>!maven.test.skip</name>
        </property>
      </activation>
      <dependencies>
        <dependency>
          <groupId>dev.laneway</groupId>
          <artifactId>laneway-core</artifactId>
          <version>${project.version}</version>
          <type>test-jar</type>
          <scope>test</scope>
        </dependency>
        <dependency>
          <groupId>org.jetbrains.lincheck</groupId>
          <artifactId>lincheck</artifactId>
          <scope>test</scope>
        </dependency>
      </dependencies>
    </profile>

    <profile>
      <id>e2e</id>
      <properties>
        <excludedGroups>lincheck</excludedGroups>
        <!-- The tests mostly wait for nodes to join or to be given up. -->
        <forkCount>2</forkCount>
      </properties>
      <build>
        <plugins>
          <plugin>
            <!-- Lincheck rewrites every class that its JVM has loaded, so it gets a JVM of its own. -->
            <artifactId>maven-surefire-plugin</artifactId>
            <executions>
              <execution>
                <id>lincheck</id>
                <goals>
                  <goal>test</goal>
                </goals>
                <configuration>
                  <groups>lincheck</groups>
                  <excludedGroups>none()</excludedGroups>
                </configuration>
              </execution>
            </executions>
          </plugin>
        </plugins>
      </build>
    </profile>
  </profiles>
</project>
