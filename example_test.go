package oclcc_test

import (
	"context"
	"errors"
	"fmt"
	"log"

	"github.com/oclcc/oclcc"
)

func ExampleCompile() {
	source := `kernel void produce(write_only pipe float out) { float x = SCALE; write_pipe(out, &x); }`
	program, err := oclcc.Compile(context.Background(), []byte(source), oclcc.Options{Defines: []string{"SCALE=2"}})
	if err != nil {
		log.Fatal(err)
	}
	// program.Module is ready for clCreateProgramWithIL.
	kernel := program.Descriptor.Kernels[0]
	fmt.Println(kernel.Name, kernel.Args[0].Kind, kernel.Args[0].TypeName)
	// Output: produce pipe float
}

func ExampleError() {
	_, err := oclcc.Compile(context.Background(), []byte("kernel void k(global int *out) { *out = get_globl_id(0); }"), oclcc.Options{})
	if failure := new(oclcc.Error); errors.As(err, &failure) {
		first := failure.Diagnostics[0]
		fmt.Println(first.Line, first.Column, first.Message)
	}
	// Output: 1 41 use of undeclared function 'get_globl_id'; did you mean 'get_global_id'?
}
