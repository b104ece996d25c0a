// Package table reads the numbers of a text file as people save them: a list, a spreadsheet's export, or what oclrun
// prints. Where a file could mean two things, the error names the line and the cause.
package table
