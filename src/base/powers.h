/* 2^x and log2(x) to about six digits. libm's last bits differ between processors and versions;
 * these use only operations that IEEE 754 rounds exactly. */
#ifndef OM_BASE_POWERS_H
#define OM_BASE_POWERS_H

#include <stdint.h>
#include <string.h>

/* For x from -1000 to 1000. */
static inline double om_exp2(double x)
{
    int64_t exponent = (int64_t)(x + 1023.5);
    double rest = (x - (double)(exponent - 1023)) * 0.6931471805599453, square = rest * rest, power;
    exponent <<= 52;
    memcpy(&power, &exponent, sizeof power);
    double even = 1 + square / 10, odd = rest * (0.5 + square / 120); /* of Pade's quotient */
    return power * (even + odd) / (even - odd);
}

/* For x from 2^-1000 to 2^1000. */
static inline double om_log2(double x)
{
    int64_t bits;
    memcpy(&bits, &x, sizeof bits);
    int64_t exponent = (bits + (INT64_C(1) << 51)) >> 52; /* leaves from 0.75 to 1.5 */
    bits -= (exponent - 1023) * (INT64_C(1) << 52);
    memcpy(&x, &bits, sizeof x);
    double ratio = (x - 1) / (x + 1), square = ratio * ratio;
    double artanh = ratio * (1 + square * (1.0 / 3 + square * (0.2 + square / 7)));
    return (double)(exponent - 1023) + 2.8853900817779268 * artanh;
}

#endif
