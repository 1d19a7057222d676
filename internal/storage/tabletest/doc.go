// Package tabletest is the contract of the table port, as one suite of tests that runs
// on every adapter: on SQLite always, and on DynamoDB under the build tag "integration".
package tabletest
