package main

import (
	"bytes"
	"os"
	"strings"
	"testing"
	"testing/fstest"
)

func TestTablesAreCurrent(t *testing.T) {
	want, err := generate(os.DirFS("../../defs"))
	if err != nil {
		t.Fatal(err)
	}
	got, err := os.ReadFile("../../tables.go")
	if err != nil {
		t.Fatal(err)
	}
	if !bytes.Equal(got, want) {
		t.Error("builtins/tables.go is stale: run go generate ./builtins")
	}
}

func TestMistakesInDefinitions(t *testing.T) {
	for text, want := range map[string]string{
		"int f(int x)":                                `expected ";"`,
		"int f(int x);":                               "no form of f gives its lowering",
		"int f(flaot x) = Test;":                      "x.def:1:1: unknown type flaot",
		"gentype f(gentype x) = Test;":                "needs an 'over' clause",
		"over [void] gentype f(gentype x) = Test;":    "cannot stand for void",
		"int f(int x) = Test; int f(uint x) = Print;": "already has another lowering",
		"for A:B in [a] int $A(int x) = Test;":        "does not fit",
	} {
		_, err := generate(fstest.MapFS{"x.def": {Data: []byte(text)}})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", text, err, want)
		}
	}
}
