;; The ways in and out. Both go through memory, since a call with arguments would take Python several times as long.

;; Python leaves its request at address 16: the dicts and sets that it wrote, whose indexes are made first; where the
;; arena is free; the function; and its arguments. The result goes in the first of those places. From inside a
;; call-out, it gives None for the dicts and sets.
(func $run (export "run") (local $tables i64) (local $i i32)
  (local.set $tables (i64.load #16))
  (global.set $top (i32.load #24))
  (if (i32.eqz (is @tables #NONE)) (then (global.set $bottom (global.get $top)) (call $forget_if_full)))
  (loop $more
    (if (i32.lt_u @i (len @tables)) (then
      (drop (call $raw_index (item @tables @i)))
      (local.set $i (i32.add @i #1))
      (br $more))))
  (if (i64.ne (i64.load #32) ##NONE) (then (i64.store #16 (call $spread.0 (i64.load #32) (i64.load #40)))))
  (i64.store #24 (i64.extend_i32_u (global.get $top))))

;; Have Python call a function, or for 0 only look for an interrupt. It may come back in at `run` meanwhile.
(func $raw_call_out (param $function i64) (param $args i64) (result i64)
  (i64.store #24 (i64.extend_i32_u (global.get $top)))
  (i64.store #48 @function)
  (i64.store #56 @args)
  (call $host)
  (need (i64.ne (i64.load #64) ##UNSET))
  (i64.load #64))
