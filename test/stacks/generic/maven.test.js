import t from 'tap';
import { adopt, assertPassesThenSkips, assertRow } from '../../support/stack-contract.js';
import { needs } from '../../support/toolchain.js';
import { workflow } from './support.js';

const pom = (body) => `<project><modelVersion>4.0.0</modelVersion>${body}</project>\n`;
const id = (name) => `<groupId>shop</groupId><artifactId>${name}</artifactId><version>1</version>`;
const module = (name, body = '') => pom(`<parent>${id('shop')}</parent><artifactId>${name}</artifactId>${body}`);
const JUNIT = '<groupId>junit</groupId><artifactId>junit</artifactId><version>4.13.2</version>';
const RATE = 'shop/money/src/main/resources/rate.txt';
const MONEY = 'shop/money/src/main/java/Money.java';

const FILES = {
  ...workflow('mvn -f shop/pom.xml clean install -Dcurrency=EUR'),
  'shop/pom.xml': pom(`${id('shop')}<packaging>pom</packaging>
    <modules><module>money</module><module>till</module></modules>
    <properties><maven.compiler.source>8</maven.compiler.source><maven.compiler.target>8</maven.compiler.target></properties>`),
  'shop/money/pom.xml': module('money'),
  [MONEY]: 'public class Money { public static int cents() { return 100; } }\n',
  [RATE]: '1\n',
  'shop/till/pom.xml': module(
    'till',
    `<dependencies><dependency>${id('money')}</dependency><dependency>${JUNIT}</dependency></dependencies>`,
  ),
  'shop/till/src/test/java/TillTest.java': `public class TillTest {
    @org.junit.Test public void sums() {
      org.junit.Assert.assertEquals("EUR 100", System.getProperty("currency") + " " + Money.cents());
      org.junit.Assert.assertNotNull("no rate", Money.class.getResource("/rate.txt"));
    }
  }\n`,
};

t.test('a Maven build is one app, run with the flags of its CI', needs('mvn'), async (t) => {
  const repo = adopt(t, FILES);
  t.notOk(repo.has('shop/money/bin'));
  assertPassesThenSkips(t, repo, 'shop');
  t.notMatch(repo.read('shop/bin/test'), 'install');
  // Maven itself would find the copy in target/.
  assertRow(t, repo, 'shop', { phase: 'changed', edits: { [RATE]: null }, row: 'FAIL test', says: 'no rate' });
  assertRow(t, repo, 'shop', { edits: { [MONEY]: 'class {' }, row: 'FAIL build' });
});
